import { Ban, Check, CheckCheck, Clock, FileCheck, FileX, RotateCcw, Send, TriangleAlert } from "lucide-react";
import type { Look } from "@/components/ui/status";
import type { VerdictKind } from "@/lib/model/gate";
import type { Verdict, VerdictState } from "@/lib/model/verdict";

export const VERDICT_LOOKS: Record<VerdictKind, Look> = {
  approve: { label: "Approved", icon: Check, tone: "success" },
  revise: { label: "Revision asked", icon: RotateCcw, tone: "warning" },
  reject: { label: "Rejected", icon: Ban, tone: "danger" },
};

const STAGE_LOOKS: Record<VerdictState | "delivered", Look> = {
  recorded: { label: "Recorded", icon: Clock, tone: "neutral" },
  written: { label: "Written", icon: FileCheck, tone: "neutral" },
  delivered: { label: "Delivered", icon: Send, tone: "accent" },
  acted: { label: "Acted on", icon: CheckCheck, tone: "success" },
  conflict: { label: "Conflict", icon: TriangleAlert, tone: "danger" },
  failed: { label: "Not written", icon: FileX, tone: "danger" },
  overwritten: { label: "Overwritten", icon: TriangleAlert, tone: "danger" },
};

/** How far a verdict has come. */
export const stageLook = ({ state, deliveredAt }: Verdict): Look =>
  STAGE_LOOKS[state === "written" && deliveredAt ? "delivered" : state];

const LOSSES: Partial<Record<VerdictState, string>> = {
  overwritten: "The agent overwrote this answer, and the same question is back.",
  conflict: "The question changed before this answer could be written.",
  failed: "This answer could not be written.",
};

/** Why a verdict does not hold; null when it does. */
export function lossOf({ state, cause }: Verdict): string | null {
  const loss = LOSSES[state];
  return loss ? [loss, cause].filter(Boolean).join(" ") : null;
}
