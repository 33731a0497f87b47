import type { Choice } from "../../model/gate";
import type { Source } from "../../model/source";
import type { GateDraft } from "../format";
import type { Round } from "./request";

const CHOICES: Choice[] = [
  { verdict: "approve", label: "Approve", effect: "Tells the agent to go ahead." },
  { verdict: "revise", label: "Revise", effect: "Sends your feedback to the agent, which can then ask again." },
  { verdict: "reject", label: "Reject", effect: "Tells the agent not to go ahead, and why." },
];

/** Every round has the same key, which is how a reviewer gets to see the rounds before. */
export const gateOf = ({ at, title, details, documents }: Round, source: Source): GateDraft => ({
  key: "request",
  title,
  detail: details,
  documents,
  waiting: true,
  since: at,
  choices: CHOICES,
  source,
});
