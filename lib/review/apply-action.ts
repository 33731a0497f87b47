import { randomUUID } from "node:crypto";
import type { ActionRequest } from "../formats/plan-action";
import type { ActionResult } from "../model/action";
import type { Planner } from "../workspace/write/transact";
import { type AppliedPlan, actionPlan } from "./action-plan";
import { carryOut, rehearse } from "./carry-out";
import type { RunTarget } from "./target";

/** Applies an action, or with `dryRun` only plans it. A refusal throws a `Failure` and changes nothing. */
export async function applyAction(target: RunTarget, request: ActionRequest, dryRun: boolean): Promise<ActionResult> {
  const given = { ...request, id: randomUUID(), at: new Date().toISOString() };
  const planner: Planner<AppliedPlan> = (overlay) => actionPlan(target, given, overlay);
  const intent = { kind: "action", runPath: target.path, given } as const;
  const { result } = await (dryRun ? rehearse(target, planner) : carryOut(target, intent, planner));
  return { ...result, written: !dryRun && result.changes.length > 0 };
}
