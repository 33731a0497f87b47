import type { Fact } from "../../model/detail";
import type { Json } from "./json";

/** One fact for each of these members that has a value. `labels` is by key. */
export const factsOf = (json: Json, labels: Record<string, string>, group?: string): Fact[] =>
  Object.entries(labels).flatMap(([key, label]) => {
    const member = json.get(key);
    const value = member.summary();
    return value ? [{ label, value, group, source: member.source }] : [];
  });
