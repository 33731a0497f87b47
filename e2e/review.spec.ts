import { region } from "./harness/pages";
import {
  ANNOUNCEMENT,
  answerPanel,
  answerTray,
  draftAnswer,
  openGate,
  sendAndLeave,
  sendButton,
} from "./harness/review";
import { expect, test } from "./harness/test";
import { visit } from "./harness/visit";

const { gate, state, log, draft } = ANNOUNCEMENT;

test.beforeEach(({ workspace }) => workspace.addSamples(ANNOUNCEMENT.format));

test("a review shows the document, what changed, and the edit before it is made", async ({
  page,
  serve,
  workspace,
}) => {
  const server = await serve();
  await openGate(page, server, gate);
  const document = page.getByRole("region", { name: "Document" });
  await expect(document.getByRole("heading", { name: "Webhooks are here" })).toBeInViewport();
  await expect(document.getByRole("cell", { name: "order.paid" })).toBeVisible();
  await expect(page.getByRole("article")).toContainText(/Revisions left\s*2 of 3/);

  await document.getByText("Stop polling.").selectText();
  await page.getByRole("button", { name: "Comment" }).click();
  await page.keyboard.type("Name the plans.");
  const before = workspace.read(state);
  await page.getByRole("button", { name: "Show the diff" }).click();
  await expect(page.getByRole("dialog")).toContainText("Name the plans.");
  await page.keyboard.press("Escape");
  expect(workspace.read(state)).toBe(before);

  await sendAndLeave(page);
  expect(JSON.parse(workspace.read(state)).feedback_history.at(-1).feedback).toMatch(
    /draft_v2\.md:\n> Stop polling\..*\n\nName the plans\.$/,
  );

  workspace.write(draft, workspace.read(draft).replace("every plan", "Starter and Growth"));
  await region(page, "Needs you").getByRole("link", { name: "Open the inbox" }).click();
  await page.getByRole("switch", { name: "What changed" }).click();
  const changes = page.getByRole("region", { name: "Changes since the last answer" });
  await expect(changes).toContainText("Name the plans.");
  await expect(changes.getByRole("figure", { name: "draft_v2.md" })).toContainText(/every plan.*Starter and Growth/);
});

test("a document that changes before the answer lands is a conflict that keeps the draft", async ({
  page,
  serve,
  workspace,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 409/);
  const server = await serve();
  await openGate(page, server, gate);
  const before = workspace.read(state);
  await draftAnswer(page, "Revise", "Mention the sandbox.");
  await page.route(
    "**/verdicts",
    async (route) => {
      workspace.write(draft, `${workspace.read(draft)}\nWebhooks cost extra.\n`);
      await route.continue();
    },
    { times: 1 },
  );
  await sendButton(page).click();

  await expect(answerTray(page)).toContainText("Not sent; your draft is kept");
  expect(workspace.read(state)).toBe(before);
  await page.reload();
  await expect(page.getByRole("region", { name: "Changed while you were reviewing" })).toContainText("cost extra");
  await expect(page.getByLabel("Feedback")).toHaveValue("Mention the sandbox.");
  await expect(sendButton(page)).toBeDisabled();

  await page.getByRole("button", { name: "I have seen the changes" }).click();
  await sendAndLeave(page);
  expect(workspace.read(state)).toContain("Mention the sandbox.");
});

test("double clicks write once", async ({ page, serve, workspace }) => {
  const server = await serve();
  await openGate(page, server, gate);
  const before = workspace.read(log);
  await answerPanel(page).getByRole("button", { name: "Approve" }).dblclick();
  await sendButton(page).dblclick();
  await expect(page.getByRole("region", { name: "Latest answer" })).toContainText("No agent is listening");
  expect(workspace.read(log).slice(before.length)).toMatch(/^.*approve.*\n$/);
  expect((await server.api("GET /verdicts")).total).toBe(1);
});

test("stray keys and an undone answer write nothing, and closing the page sends", async ({
  page,
  serve,
  workspace,
}) => {
  const server = await serve();
  await page.clock.install();
  await openGate(page, server, gate);
  const before = workspace.read(state);
  for (const key of ["a", "Enter", "Escape", "x", "ControlOrMeta+Enter"]) await page.keyboard.press(key);
  await expect(answerPanel(page).getByRole("alert")).toContainText("needs a few words");

  await page.getByLabel("Reason").fill("Wrong month.");
  await page.keyboard.press("ControlOrMeta+Enter");
  await page.keyboard.press("z");
  await page.clock.runFor(10_000);
  await expect(page.getByLabel("Reason")).toHaveValue("Wrong month.");
  expect((await server.api("GET /verdicts")).total).toBe(0);
  expect(workspace.read(state)).toBe(before);

  await sendButton(page).click();
  await page.goto("about:blank");
  await expect.poll(() => workspace.read(state)).toContain("Wrong month.");
});

test("a verdict that the agent overwrites is applied again from the overview", async ({ page, serve, workspace }) => {
  const server = await serve();
  await openGate(page, server, gate);
  const remembered = workspace.read(state);
  await draftAnswer(page, "Approve and continue");
  await sendAndLeave(page);

  workspace.write(state, remembered);
  const needsYou = page.getByRole("region", { name: "Needs you" });
  await expect(needsYou).toContainText("The agent overwrote this answer");
  await expect(needsYou.getByRole("listitem")).toHaveCount(1);
  await expect(page).toHaveTitle("(1) Overview · Missiondeck");
  await needsYou.getByRole("button", { name: "Apply again" }).click();
  await expect(needsYou).toContainText("No agent is waiting");
  expect(JSON.parse(workspace.read(state)).current_phase).toBe("phase_3");
});

test("a link to a gate that was answered elsewhere shows the answer and the unsent draft", async ({
  page,
  serve,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 40[49]/);
  const server = await serve();
  const { id, fingerprint } = await openGate(page, server, gate);
  await draftAnswer(page, "Revise", "Half a thought");
  await server.api("POST /gates/{id}/verdicts", { params: { id }, body: { verdict: "approve", fingerprint } });
  await expect(page.getByText("This question is no longer open")).toBeVisible();
  await expect(page.getByRole("region", { name: "Answer", exact: true })).toContainText("Approve and continue");
  await expect(page.getByRole("region", { name: "Your draft" })).toContainText("Half a thought");
  await page.getByRole("button", { name: "Discard" }).click();
  await expect(region(page, "Your draft")).toBeHidden();
});

test("a snoozed gate leaves the inbox and comes back, and no file changes", async ({ page, serve, workspace }) => {
  const server = await serve();
  await openGate(page, server, gate);
  const before = workspace.read(state);
  await page.keyboard.press("s");
  await page.getByRole("button", { name: "Until tomorrow" }).click();
  await expect(page).toHaveTitle("Inbox · Missiondeck");
  await page.getByRole("button", { name: "Snoozed 1" }).click();
  await page.getByRole("button", { name: "Bring back" }).click();
  await expect(page).toHaveTitle("(1) Inbox · Missiondeck");
  expect(workspace.read(state)).toBe(before);
});

test("read-only mode says why nothing can be answered", async ({ page, serve }) => {
  await visit(page, `${(await serve("--read-only")).url}/inbox`);
  await expect(answerPanel(page).getByRole("button", { name: "Revise" })).toBeDisabled();
  await expect(answerPanel(page)).toContainText("--read-only");
  await page.keyboard.press("r");
  await expect(answerPanel(page).getByRole("textbox")).toHaveCount(0);
});
