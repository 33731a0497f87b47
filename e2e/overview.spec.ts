import { gzipSync } from "node:zlib";
import { daysBefore } from "../lib/formats/sample";
import { region } from "./harness/pages";
import { ANNOUNCEMENT, draftAnswer, openGate, sendAndLeave, sendButton } from "./harness/review";
import { expect, test } from "./harness/test";
import { visit } from "./harness/visit";

const { format, gate, state } = ANNOUNCEMENT;

const stateWith = (text: string, fields: object) => JSON.stringify({ ...JSON.parse(text), ...fields }, null, 2);

test("with no runs, it says where it looked and what for", async ({ page, serve, workspace }) => {
  await visit(page, (await serve()).url);
  await expect(page.getByRole("region", { name: "Where it looks" })).toContainText(workspace.root);
  await expect(page.getByRole("region", { name: "What it looks for" })).toContainText("workflow_state.json");
});

test("it comes rendered, with at most 200 KB of scripts", async ({ page, serve, workspace }) => {
  workspace.addSamples(format);
  const server = await serve();
  expect(await (await page.request.get(server.url)).text()).toMatch(/>Review Enhancement</);

  const scripts: Promise<Buffer>[] = [];
  page.on("response", (response) => response.request().resourceType() === "script" && scripts.push(response.body()));
  await visit(page, server.url);
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toBeVisible();
  const bytes = (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThanOrEqual(200_000);
});

test("an agent's edit appears without a reload, and is marked at the next visit", async ({
  page,
  serve,
  workspace,
}) => {
  workspace.addSamples(format);
  const server = await serve();
  await page.clock.install({ time: daysBefore(new Date(), 1 / 24) });
  await visit(page, server.url);
  await expect(page).toHaveTitle("(1) Overview · Missiondeck");
  await expect(page.getByRole("progressbar")).toHaveAttribute("aria-valuenow", "33");

  const moved = { current_phase: "phase_3", phases_completed: ["phase_1", "phase_2"] };
  workspace.write(state, stateWith(workspace.read(state), moved));
  await expect(page.getByRole("progressbar")).toHaveAttribute("aria-valuenow", "67");
  await expect(page).toHaveTitle("Overview · Missiondeck");

  await page.getByRole("link", { name: "Inbox", exact: true }).click();
  await expect(page.getByRole("heading", { name: "Inbox" })).toBeVisible();
  await page.clock.setSystemTime(Date.now() + 1000);
  await page.getByRole("link", { name: "Overview", exact: true }).click();
  const since = page.getByRole("region", { name: "Since you last looked" });
  await expect(since.getByRole("link", { name: /^New: .*Enhancement/ }).first()).toBeVisible();
  await since.getByRole("button", { name: "Mark seen" }).click();
  await expect(since).toContainText("Nothing new");
});

test("a live update moves nothing and shows no placeholder", async ({ page, serve, workspace }) => {
  workspace.addSamples(format, "long-run");
  await visit(page, (await serve()).url);
  await page.evaluate(async () => {
    await document.fonts.ready;
    window.flickers = [];
    const outsideFeed = ({ node }) => !node?.parentElement?.closest("section")?.textContent.startsWith("Since you");
    new PerformanceObserver((shifts) => {
      const moved = shifts.getEntries().flatMap(({ sources }) => sources.filter(outsideFeed));
      window.flickers.push(...moved.map(({ node }) => node?.textContent));
    }).observe({ type: "layout-shift" });
    new MutationObserver(() => {
      if (document.querySelector("[aria-label=Loading]")) window.flickers.push("Loading");
    }).observe(document.body, { subtree: true, childList: true });
  });
  const file = "clinic-scheduler/agent-os/specs/waiting-list/.long-run/STATE.md";
  workspace.write(file, workspace.read(file).replace(/^\| 02 .*\n/m, "$&| 02 | Text first | Few read mail |\n"));
  await expect(region(page, "Since you last looked")).toContainText("Text first");
  expect(await page.evaluate(() => window.flickers)).toEqual([]);
});

test("a thousand waiting runs make a short page with true totals", async ({ page, serve, workspace }) => {
  for (let number = 0; number < 1000; number++) {
    const fields = { workflow_id: `Post ${number}`, current_phase: "phase_1", human_responses: [] };
    workspace.write(`site-${number % 50}/.claude/post-${number}/workflow_state.json`, JSON.stringify(fields));
  }
  await visit(page, (await serve()).url);
  await expect(page.getByText("1,000 things need you")).toBeVisible();
  await expect(region(page, "Active").getByRole("listitem")).toHaveCount(50);
  await expect(region(page, "Active").getByRole("link", { name: "See all 1,000" })).toBeVisible();

  await page.getByRole("link", { name: "994 more questions in the inbox" }).click();
  const questions = page.getByRole("list", { name: "Questions" }).getByRole("link");
  await expect(questions).toHaveCount(50);
  await questions.last().click();
  await expect(questions).toHaveCount(100);
});

test("dormant runs fold away, and a project can be hidden", async ({ page, serve, workspace }) => {
  workspace.addSamples(format);
  const old = stateWith(workspace.read(state), { workflow_id: "Old clone", human_responses: [], feedback_history: [] });
  workspace.write("attic/.claude/testing/human_in_loop/workflow_state.json", old, daysBefore(new Date(), 30));
  await visit(page, (await serve()).url);
  const needsYou = page.getByRole("region", { name: "Needs you" });
  await expect(needsYou.getByRole("listitem")).toHaveCount(1);
  await page.getByRole("button", { name: "1 dormant run" }).click();
  await expect(page.getByRole("link", { name: "Old clone", exact: true })).toBeVisible();

  await page.getByRole("button", { name: "Hide parcel-blog" }).click();
  await expect(needsYou).toContainText("No agent is waiting");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(needsYou.getByRole("link", { name: gate })).toBeVisible();
});

test("it says when it is disconnected, and a draft outlasts the restart", async ({
  page,
  serve,
  workspace,
  expectedErrors,
}) => {
  expectedErrors.push(/net::ERR_/);
  workspace.addSamples(format);
  const server = await serve();
  await openGate(page, server, gate);
  await draftAnswer(page, "Revise", "Written before the restart.");

  await server.stop();
  await expect(page.getByText("Disconnected.")).toBeVisible();
  await expect(sendButton(page)).toBeDisabled();
  workspace.write(state, stateWith(workspace.read(state), { workflow_id: "Renamed meanwhile" }));

  await server.start();
  await expect(page.getByText("Disconnected.")).toBeHidden();
  await expect(page.getByRole("list", { name: "Questions" })).toContainText("Renamed meanwhile");
  await sendAndLeave(page);
  expect(workspace.read(state)).toContain("Written before the restart.");
});
