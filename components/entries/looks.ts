import { CircleCheck, CircleDashed, OctagonAlert } from "lucide-react";
import type { Look } from "@/components/ui/status";

export const ITEM_LOOKS: Record<"issue" | "blocker" | "resolved", Look> = {
  issue: { label: "Deferred", icon: CircleDashed, tone: "neutral" },
  blocker: { label: "Blocker", icon: OctagonAlert, tone: "danger" },
  resolved: { label: "Resolved", icon: CircleCheck, tone: "success" },
};
