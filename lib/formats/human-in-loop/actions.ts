import { z } from "zod";
import { Failure } from "../../model/failure";
import { MAX_FEEDBACK_CHARACTERS } from "../../model/limits";
import { type Action, defineAction } from "../format";
import { editJson } from "../json/editor";
import { recordResponse } from "./answer";
import { appendToLog } from "./history-log";
import { hasEnded, loadWorkflow } from "./workflow";

const feedback = z.string().trim().max(MAX_FEEDBACK_CHARACTERS);

const start = defineAction({
  name: "start",
  title: "Start",
  description: "Moves a workflow that has not started to its first phase.",
  audience: "both",
  input: z.strictObject({}),
  offer: (run) => (run.status === "planned" && run.currentPhase === null ? {} : null),
  plan(context) {
    const workflow = loadWorkflow(context);
    const first = workflow.phases.find((phase) => !phase.completed);
    if (workflow.current || hasEnded(workflow) || !first) {
      throw new Failure("refused", "The workflow has already started.");
    }
    const state = editJson(context.files, context.path);
    state.assign([], { current_phase: first.spelling, workflow_status: "progressing" });
    return { edits: state.edits, message: `The workflow is at ${first.name}.` };
  },
});

const reopen = defineAction({
  name: "reopen",
  title: "Reopen",
  description: "Undoes the termination, so that the workflow goes on at the phase where it ended.",
  audience: "person",
  input: z.strictObject({ reason: feedback.optional().describe("Why it is reopened") }),
  offer: (run) => (run.status === "abandoned" ? {} : null),
  plan(context, { reason = "" }) {
    const { status, current } = loadWorkflow(context);
    if (status !== "abandoned") throw new Failure("refused", "Only a terminated workflow can be reopened.");
    const state = editJson(context.files, context.path).set(
      ["workflow_status"],
      current ? "progressing" : "initialized",
    );
    state.remove(["termination_reason"]).remove(["terminated_at"]);
    const at = context.now().toISOString();
    const logged = appendToLog(context, {
      at,
      phase: current?.spelling ?? "not_started",
      response: "reopen",
      feedback: reason,
    });
    return { edits: [...state.edits, logged], message: "The workflow is open again." };
  },
});

const NEXT_ACTIONS = { approve: "continue", reject: "terminate", revise: "retry" };

const record = defineAction({
  name: "record-response",
  title: "Record a response",
  description: "Records an answer that a person gave in the agent's chat.",
  audience: "person",
  input: z
    .strictObject({
      phase: z.string().min(1).describe("The phase that was reviewed"),
      response: z
        .string()
        .toLowerCase()
        .pipe(z.enum(["approve", "reject", "revise"])),
      feedback: feedback.optional(),
      timestamp: z.iso.datetime({ offset: true }).optional(),
    })
    .refine((input) => input.response === "approve" || input.feedback, {
      path: ["feedback"],
      message: "say why, so that the agent can act on it",
    }),
  // On a screen, the gate's own buttons do this.
  offer: () => null,
  plan(context, { phase: expectedPhase, response, feedback = null, timestamp = context.now().toISOString() }) {
    const { edits, state, phase } = recordResponse(context, { expectedPhase, response, feedback, timestamp });
    const output = {
      agent: "test-state-updater-agent",
      status: "success",
      state_updated: true,
      current_phase: state.json.get("current_phase").text(),
      response_recorded: response,
      next_action: NEXT_ACTIONS[response],
      ...(response === "revise" && { revision_count: phase.revisions + 1 }),
    };
    return { edits, message: `Recorded "${response}" for ${phase.name}.`, output };
  },
});

export const ACTIONS: Action[] = [start, reopen, record];
