import { ANNOUNCEMENT, answerPanel, draftAnswer, openGate, sendAndLeave, sendButton } from "./harness/review";
import { expect, test } from "./harness/test";

const FEEDBACK = "Say $& twice | plainly";

/** Presses each of a gate's buttons in a copy of its project, and gives a reader of each copy's files. */
async function answerInCopies({ page, serve, workspace }, project, title, labels) {
  const copies = ["approved", "revised", "rejected"];
  for (const copy of copies) workspace.copy(project, copy);
  const server = await serve();
  for (const [index, copy] of copies.entries()) {
    await openGate(page, server, title, copy);
    await draftAnswer(page, labels[index], FEEDBACK);
    await sendAndLeave(page);
  }
  const waiting = (await server.api("GET /gates")).items.filter((gate) => title.test(gate.title));
  expect(waiting.map(({ run }) => run.project.name)).toEqual([project]);
  return [project, ...copies].map((name) => (file) => workspace.read(`${name}/${file}`));
}

test("a reviewed workflow is approved, revised and rejected, in its state and its log", async ({
  page,
  serve,
  workspace,
}) => {
  workspace.addSamples("human-in-loop");
  const labels = ["Approve and continue", "Revise", "Reject"];
  const readers = await answerInCopies({ page, serve, workspace }, "parcel-blog", ANNOUNCEMENT.gate, labels);
  const folder = ".claude/testing/human_in_loop";
  const [before, approved, revised, rejected] = readers.map((read) =>
    JSON.parse(read(`${folder}/workflow_state.json`)),
  );
  const plus = (response) => [...before.human_responses, expect.objectContaining({ phase: "phase_2", ...response })];

  expect(approved).toEqual({
    ...before,
    current_phase: "phase_3",
    phases_completed: ["phase_1", "phase_2"],
    workflow_status: "progressing",
    human_responses: plus({ response: "approve", feedback: FEEDBACK }),
  });
  expect(revised).toEqual({
    ...before,
    revision_count: { ...before.revision_count, phase_2: 2 },
    feedback_history: [...before.feedback_history, expect.objectContaining({ feedback: FEEDBACK, revision_number: 2 })],
    human_responses: plus({ response: "revise", feedback: FEEDBACK }),
  });
  expect(rejected).toEqual({
    ...before,
    workflow_status: "terminated",
    termination_reason: FEEDBACK,
    terminated_at: expect.any(String),
    human_responses: plus({ response: "reject", reason: FEEDBACK }),
  });
  const [log, ...logs] = readers.map((read) => read(`${folder}/response_history.log`));
  expect(logs.map((text) => text.replace(log, ""))).toEqual(
    ["approve", "revise", "reject"].map((response) => expect.stringMatching(`^.*${response}.*twice.*\n$`)),
  );
});

test("a mission's phase is approved, revised and rejected, in both of its files", async ({
  page,
  serve,
  workspace,
}) => {
  workspace.addSamples("supabuilder");
  const labels = ["Approve", "Revise", "Reject"];
  const readers = await answerInCopies({ page, serve, workspace }, "studio-bookings", /specifying to building/, labels);
  const [before, approved, revised, rejected] = readers.map((read) => {
    const listed = JSON.parse(read("supabuilder/state.json")).active_missions.find(({ id }) => id.endsWith("deposits"));
    return { listed, mission: JSON.parse(read(`supabuilder/missions/${listed.id}/mission.json`)) };
  });
  const changed = (fields) => ({
    listed: { ...before.listed, ...fields },
    mission: { ...before.mission, ...fields, decisions: expect.objectContaining(before.mission.decisions) },
  });

  expect(approved).toEqual(changed({ phase: "building" }));
  expect(revised).toEqual(changed({}));
  expect(rejected).toEqual(changed({ status: "abandoned" }));
  for (const { mission } of [approved, revised, rejected]) {
    expect(Object.values(mission.decisions).at(-1)).toContain(FEEDBACK);
  }
});

test("a mission that its wiki does not name cannot be completed, and the page says why", async ({
  page,
  serve,
  workspace,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 422/);
  workspace.addSamples("supabuilder");
  for (const wiki of ["product", "code"]) {
    const readme = `studio-bookings/supabuilder/${wiki}-wiki/modules/calendar/README.md`;
    workspace.write(readme, workspace.read(readme).replace(/^.*reminder-sent-twice.*$/m, ""));
  }
  await openGate(page, await serve(), /Complete the mission/);
  await draftAnswer(page, "Approve and complete");
  await expect(answerPanel(page).getByRole("alert")).toContainText("has no line for quick-fix_reminder-sent-twice");
  await expect(sendButton(page)).toBeDisabled();
});

test("a long run's question is answered, amends the plan and ends the run", async ({ page, serve, workspace }) => {
  workspace.addSamples("long-run");
  const labels = ["Answer", "Answer and amend the plan", "End the run"];
  const readers = await answerInCopies({ page, serve, workspace }, "clinic-scheduler", /freed slot/, labels);
  const [before, approved, revised, rejected] = readers.map((read) => {
    const [state, asked, plan] = ["STATE.md", "clarifications.md", "plans/03-PLAN.md"].map((file) =>
      read(`agent-os/specs/waiting-list/.long-run/${file}`),
    );
    return { state, asked, plan };
  });

  for (const { state, asked } of [approved, revised]) {
    expect(state).toMatch(/^Status: Executing$/m);
    expect(state).toMatch(/^\| 03 \| .* answered by .* \| Say \$& twice \\\| plainly \|$/m);
    expect(asked).toMatch(/\*\*Status:\*\* answered\n\*\*Response:\*\* Say \$& twice/);
  }
  expect(revised.plan).toMatch(/Say \$& twice.*\n<\/constraints>/);
  expect([approved.plan, rejected.plan]).toEqual([before.plan, before.plan]);
  expect(rejected.state).toMatch(/^Status: Failed$/m);
  expect(rejected.state).toMatch(/^- Plan 03 was rejected by .*Say \$& twice/m);
});
