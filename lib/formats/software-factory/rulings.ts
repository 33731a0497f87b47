import type { VerdictKind } from "../../model/gate";
import type { Json } from "../json/json";
import { capitals, type Master } from "./master";

// A person's verdict, as it stands among the master's pending actions.

export const HUMAN_VERDICT = "human_verdict";
export const RULING_ACTIONS = { approve: "CONTINUE", revise: "RETRY", reject: "STOP" } satisfies Record<
  VerdictKind,
  string
>;
export const REOPENED = "REOPENED";

export type Ruling = {
  action: string;
  question: string;
  subject: string;
  feedback: string | null;
  at: string | null;
  entry: Json;
};

export const readRulings = ({ json }: Master): Ruling[] =>
  json
    .get("pending_actions")
    .items()
    .filter((entry) => entry.get("reason").summary() === HUMAN_VERDICT)
    .map((entry) => ({
      action: capitals(entry.get("action")) ?? "",
      question: entry.get("question").summary(),
      subject: entry.get("subject").summary(),
      feedback: entry.get("feedback").text(),
      at: entry.get("decided_at").instant(),
      entry,
    }));

/** The latest ruling on each question. */
export const rulingsByQuestion = (master: Master): Map<string, Ruling> =>
  new Map(readRulings(master).map((ruling) => [ruling.question, ruling]));
