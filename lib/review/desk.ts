import { randomUUID } from "node:crypto";
import { checkAnswer } from "../formats/plan-answer";
import type { FileChange } from "../model/action";
import type { AnswerBody } from "../model/api/gates";
import type { Project } from "../model/api/runs";
import { Failure, messageOf } from "../model/failure";
import { isLive } from "../model/states";
import type { Verdict } from "../model/verdict";
import type { Db, Store } from "../store/db";
import { documentsShown, type OpenGate, requireGate } from "../store/gates";
import { requireProject } from "../store/projects";
import { requireRun } from "../store/runs";
import {
  dismissVerdicts,
  failVerdict,
  liveVerdictOn,
  recordedVerdicts,
  recordVerdict,
  requireVerdict,
  type StoredVerdict,
} from "../store/verdicts";
import type { Peers } from "../sync/peers";
import type { Sync } from "../sync/sync";
import { previewVerdict, writeVerdict } from "./write-verdict";

type Parts = {
  store: Store;
  sync: Sync;
  peers: Peers;
  machineId: string;
  /** Called inside the transaction that ends a verdict whose giver is not waiting for the outcome. */
  onLost(db: Db, verdict: Verdict): Promise<void>;
};

/** `repeated`: the same answer had been given, and nothing was written now. */
export type Receipt = { verdict: Verdict; repeated: boolean };

/** Feedback without the blank space around it, with plain line ends, and null when there is none. */
const tidy = (feedback: AnswerBody["feedback"]): string | null => feedback?.replace(/\r\n?/g, "\n").trim() || null;

/** Takes a person's verdicts: each is recorded in the store, and then written by the machine that has the files. */
export class Desk {
  /** The writes under way in this process, by verdict. */
  private readonly writing = new Map<string, Promise<void>>();

  constructor(private readonly parts: Parts) {}

  async give(gateId: string, body: AnswerBody, by: string): Promise<Receipt> {
    const { store, peers } = this.parts;
    const answer = { ...body, feedback: tidy(body.feedback) };
    let verdict: StoredVerdict;
    let project: Project;
    try {
      const open = await this.gateAsShown(gateId, answer);
      project = await this.projectOf(open.stored.projectId);
      await this.rehearse(open, project, answer, by);
      verdict = draftOf(open, project, answer, by);
      const shown = { title: open.gate.title, detail: open.gate.detail, documents: await documentsShown(store, open) };
      if (!(await recordVerdict(store, verdict, shown))) throw new Failure("conflict", "This gate was just answered.");
    } catch (error) {
      const earlier = error instanceof Failure && error.code === "conflict" && (await liveVerdictOn(store, gateId));
      if (!earlier) throw error;
      return { verdict: await this.repeat(earlier, answer), repeated: true };
    }
    if (project.machine.local) await this.write(verdict, true);
    else peers.verdictRecorded();
    await dismissVerdicts(store, { runId: verdict.runId, gateKey: verdict.gateKey });
    peers.runsChanged([verdict.runId]);
    return { verdict: await requireVerdict(store, verdict.id), repeated: false };
  }

  /** `changes` is null when the files are on another machine. */
  async preview(gateId: string, body: AnswerBody, by: string) {
    const answer = { ...body, feedback: tidy(body.feedback) };
    const open = await this.gateAsShown(gateId, answer);
    const project = await this.projectOf(open.stored.projectId);
    return { changes: await this.rehearse(open, project, answer, by), branch: project.branch };
  }

  /** Gives a verdict that did not hold again, when the same question is still open. */
  async reapply(id: string, by: string): Promise<Receipt> {
    const lost = await requireVerdict(this.parts.store, id);
    if (isLive(lost.state)) throw new Failure("conflict", "This verdict holds, so there is nothing to apply again.");
    const { run } = await requireRun(this.parts.store, lost.runId);
    const gate = run.gates.find(({ key }) => key === lost.gateKey);
    return this.give(gate?.id ?? lost.gateId, lost, by);
  }

  /** Writes what was recorded on another machine, or here before a crash. */
  async writeRecorded(): Promise<void> {
    for (const verdict of await recordedVerdicts(this.parts.store, this.parts.machineId)) {
      await this.write(verdict, false).catch((error) => {
        if (!(error instanceof Failure)) throw error;
      });
    }
  }

  private projectOf(id: string): Promise<Project> {
    return requireProject(this.parts.store, this.parts.machineId, id);
  }

  private async gateAsShown(gateId: string, answer: Answer): Promise<OpenGate> {
    const open = await requireGate(this.parts.store, gateId, "conflict");
    checkAnswer(open.gate, answer.verdict, answer.feedback);
    if (open.gate.fingerprint === answer.fingerprint) return open;
    throw new Failure(
      "conflict",
      `"${open.gate.title}" or its documents changed since you opened it. Look at it again.`,
    );
  }

  /** Plans the edit on the files as they are, so that an answer that breaks a rule is refused before it is recorded. */
  private async rehearse({ gate, stored }: OpenGate, project: Project, answer: Answer, by: string) {
    if (!project.machine.local) return null;
    const { sync } = this.parts;
    const target = { root: project.root, path: stored.run.path, options: await sync.optionsFor(project) };
    const { verdict, feedback, fingerprint } = answer;
    const given = {
      gateKey: gate.key,
      gateId: gate.id,
      fingerprint,
      verdict,
      feedback,
      by,
      at: new Date().toISOString(),
    };
    return previewVerdict(target, given).catch(async (error): Promise<FileChange[]> => {
      // The store may be behind the files; the person who looks again must see what is there now.
      await sync.change(project, target.path, async () => {});
      throw error;
    });
  }

  private async repeat(earlier: StoredVerdict, { verdict, feedback, fingerprint }: Answer): Promise<Verdict> {
    if (earlier.verdict !== verdict || earlier.feedback !== feedback || earlier.fingerprint !== fingerprint) {
      throw new Failure("conflict", `${earlier.by} has already answered this: ${earlier.label}.`);
    }
    const { projectId } = await requireRun(this.parts.store, earlier.runId);
    if (earlier.state === "recorded" && (await this.projectOf(projectId)).machine.local)
      await this.write(earlier, true);
    return requireVerdict(this.parts.store, earlier.id);
  }

  /** `told`: the person who gave it is waiting for the outcome. */
  private write(verdict: StoredVerdict, told: boolean): Promise<void> {
    const write =
      this.writing.get(verdict.id) ?? this.writeOnce(verdict, told).finally(() => this.writing.delete(verdict.id));
    this.writing.set(verdict.id, write);
    return write;
  }

  private async writeOnce(verdict: StoredVerdict, told: boolean): Promise<void> {
    const { store, sync, peers, onLost } = this.parts;
    const { projectId, run } = await requireRun(store, verdict.runId);
    const project = await this.projectOf(projectId);
    await sync.change(project, run.path, async (options) => {
      // Another process may have ended it since it was loaded.
      const { state, cause } = await requireVerdict(store, verdict.id);
      if (state === "conflict" || state === "failed")
        throw new Failure(state === "failed" ? "write-failed" : state, cause ?? "");
      try {
        await writeVerdict({ root: project.root, path: run.path, options }, verdict);
      } catch (error) {
        const failure =
          error instanceof Failure ? error : new Failure("write-failed", messageOf(error), { cause: error });
        const state = failure.code === "conflict" ? "conflict" : "failed";
        const lost: StoredVerdict = { ...verdict, state, cause: failure.message };
        await store.transaction(async (db) => {
          await failVerdict(db, lost, told);
          if (!told) await onLost(db, lost);
        });
        peers.runsChanged([verdict.runId]);
        throw failure;
      }
    });
  }
}

type Answer = AnswerBody & { feedback: string | null };

function draftOf({ gate, stored }: OpenGate, project: Project, answer: Answer, by: string): StoredVerdict {
  const { verdict, feedback, fingerprint } = answer;
  return {
    ...{ id: randomUUID(), state: "recorded", verdict, feedback, fingerprint, by, at: new Date().toISOString() },
    ...{ gateId: gate.id, gateKey: gate.key, gateTitle: gate.title, phase: gate.phase },
    ...{ runId: gate.runId, runTitle: stored.run.title, resumeCommand: stored.run.resumeCommand },
    ...{ projectName: project.name, branch: project.branch, changes: [] },
    ...{ writtenAt: null, deliveredAt: null, actedAt: null, cause: null },
    label: gate.choices.find((choice) => choice.verdict === verdict)?.label ?? verdict,
    askedAt: stored.waitingSince[gate.id] ?? null,
  };
}
