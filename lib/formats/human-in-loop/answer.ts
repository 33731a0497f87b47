import { Failure } from "../../model/failure";
import type { Gate } from "../../model/gate";
import type { Answer, AnswerPlan, Context, CoreFact, Edit } from "../format";
import { editJson, type JsonEditor } from "../json/editor";
import { documentOf, memoOf, revisionLimitNote } from "./gates";
import { appendToLog } from "./history-log";
import { phaseIdOf, type WorkflowPhase } from "./phases";
import { hasEnded, loadWorkflow, type ResponseKind, type Workflow } from "./workflow";

type Given = { expectedPhase: string | null; response: ResponseKind; feedback: string | null; timestamp: string };

type Update = (state: JsonEditor, given: Given, phase: WorkflowPhase, workflow: Workflow) => void;

const UPDATES: Record<ResponseKind, Update> = {
  approve(state, { response, feedback, timestamp }, { spelling: phase, completed }, { next }) {
    state.assign([], { current_phase: next?.spelling });
    if (!completed) state.append(["phases_completed"], phase);
    state.append(["human_responses"], { phase, response, feedback: feedback || undefined, timestamp });
    state.set(["workflow_status"], next ? "progressing" : "completed");
  },
  reject(state, { response, feedback: reason, timestamp }, { spelling: phase }) {
    state.assign([], { workflow_status: "terminated", termination_reason: reason, terminated_at: timestamp });
    state.append(["human_responses"], { phase, response, reason, timestamp });
  },
  revise(state, { response, feedback, timestamp }, { spelling: phase, counter, revisions }) {
    state.set(counter?.path ?? ["revision_count", phase], revisions + 1);
    state.append(["feedback_history"], { phase, feedback, revision_number: revisions + 1, timestamp });
    state.append(["human_responses"], { phase, response, feedback, timestamp });
  },
};

const CHANGES: Record<ResponseKind, CoreFact[]> = {
  approve: ["status", "decisions", "currentPhase", "phases", "progress"],
  reject: ["status", "decisions", "phases"],
  revise: ["status", "decisions"],
};

/** The framework's three checks. */
function phaseToAnswer(workflow: Workflow, { expectedPhase, response }: Given): WorkflowPhase {
  const { current, status, maxRevisions } = workflow;
  if (hasEnded(workflow)) {
    throw new Failure("refused", `The workflow is already ${status === "done" ? "completed" : "terminated"}.`);
  }
  if (current?.id !== phaseIdOf(expectedPhase)) {
    throw new Failure("refused", `The workflow is at ${current?.id ?? "no phase"}, not at ${expectedPhase}.`);
  }
  if (response === "revise" && current.revisions >= maxRevisions) {
    throw new Failure("refused", revisionLimitNote(current, maxRevisions));
  }
  return current;
}

export function recordResponse(
  context: Context,
  given: Given,
): { edits: Edit[]; state: JsonEditor; phase: WorkflowPhase } {
  const workflow = loadWorkflow(context);
  const phase = phaseToAnswer(workflow, given);
  const state = editJson(context.files, context.path);
  const { response, feedback, timestamp } = given;
  UPDATES[response](state, given, phase, workflow);
  const logged = appendToLog(context, { at: timestamp, phase: phase.spelling, response, feedback: feedback ?? "" });
  return { edits: [...state.edits, logged], state, phase };
}

export function answer(context: Context, gate: Gate, { verdict, feedback, at }: Answer): AnswerPlan {
  const timestamp = at.toISOString();
  const given = { expectedPhase: gate.phase, response: verdict, feedback, timestamp };
  const { edits, state, phase } = recordResponse(context, given);
  return {
    edits,
    evidence: { file: context.path, text: timestamp },
    changes: CHANGES[verdict],
    memo: memoOf(state.text, documentOf(context, phase)?.text),
  };
}
