import {
  ArrowRightLeft,
  CircleCheck,
  CircleDashed,
  CirclePlay,
  CircleX,
  FilePlus,
  FileX,
  Gavel,
  Hand,
  MessageCircleOff,
  NotebookPen,
  OctagonAlert,
  Scale,
  TrendingUp,
  Wrench,
} from "lucide-react";
import type { Look } from "@/components/ui/status";
import type { EventKind } from "@/lib/model/event";

export const EVENT_LOOKS: Record<EventKind, Look> = {
  "status-changed": { label: "Status changed", icon: ArrowRightLeft, tone: "neutral" },
  "progress-changed": { label: "Progress changed", icon: TrendingUp, tone: "neutral" },
  "phase-started": { label: "Phase started", icon: CirclePlay, tone: "accent" },
  "phase-finished": { label: "Phase finished", icon: CircleCheck, tone: "success" },
  "phase-failed": { label: "Phase failed", icon: CircleX, tone: "danger" },
  "decision-made": { label: "Decision made", icon: Scale, tone: "neutral" },
  "issue-deferred": { label: "Issue deferred", icon: CircleDashed, tone: "neutral" },
  "issue-resolved": { label: "Issue resolved", icon: CircleCheck, tone: "success" },
  "blocker-raised": { label: "Blocker raised", icon: OctagonAlert, tone: "danger" },
  "blocker-cleared": { label: "Blocker cleared", icon: CircleCheck, tone: "success" },
  "gate-opened": { label: "Gate opened", icon: Hand, tone: "warning" },
  "gate-closed": { label: "Gate closed", icon: MessageCircleOff, tone: "neutral" },
  "verdict-given": { label: "Verdict given", icon: Gavel, tone: "accent" },
  "action-applied": { label: "Action applied", icon: Wrench, tone: "accent" },
  logged: { label: "Log entry", icon: NotebookPen, tone: "neutral" },
  "run-found": { label: "Run found", icon: FilePlus, tone: "neutral" },
  "run-missing": { label: "Files gone", icon: FileX, tone: "warning" },
};
