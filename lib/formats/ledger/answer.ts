import { Failure } from "../../model/failure";
import type { Gate } from "../../model/gate";
import type { Answer, AnswerPlan, Context } from "../format";
import { writeMoment } from "../values/dates";
import { fillApproval } from "./artifacts";
import { ACTION_TYPES, FEEDBACK_MARK } from "./audit";
import { readQuestions, releases, STATE_AFTER } from "./gates";
import { requireLedger } from "./ledger";
import { LedgerEditor } from "./ledger-editor";

export function answer(context: Context, gate: Gate, given: Answer): AnswerPlan {
  const { files, path } = context;
  const { verdict, feedback, by, at } = given;
  const ledger = requireLedger(files, path);
  const questions = readQuestions(context, ledger);
  const question = questions.find((each) => each.gate.key === gate.key);
  if (!question) throw new Failure("conflict", `"${gate.title}" is no longer asked.`);

  const editor = new LedgerEditor(files, ledger, by, at).removeRequests(question.rows);
  const isLast = releases(ledger, gate, questions.filter((each) => each.gate.waiting).length);
  const to = STATE_AFTER[verdict];
  if (isLast) editor.moveTo(to, `${ACTION_TYPES[verdict]}: ${gate.title}`);
  // The framework's own audit looks for the word APPROVAL.
  const lead = `APPROVAL ${ACTION_TYPES[verdict]}${isLast ? ` (WAITING_FOR_HUMAN → ${to})` : ""}`;
  const what = `${lead}: ${gate.title}${feedback?.trim() ? FEEDBACK_MARK + feedback : ""}`;
  const moment = writeMoment(at);
  return {
    edits: editor.logged(what, question.artifact ? [fillApproval(question.artifact, given)] : [], moment),
    evidence: { file: path, text: moment },
    changes: isLast || !ledger.position ? ["decisions", "status"] : ["decisions"],
  };
}
