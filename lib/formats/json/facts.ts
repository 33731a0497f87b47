import type { Fact } from "../../model/detail";
import type { Json } from "./json";

/** One fact for each of these members that has a value. `labels` is by key. */
export function factsOf(json: Json, labels: Record<string, string>, group?: string): Fact[] {
  const facts: Fact[] = [];
  for (const key in labels) {
    const member = json.get(key);
    const value = member.summary();
    if (value) facts.push({ label: labels[key] ?? key, value, group, source: member.source });
  }
  return facts;
}
