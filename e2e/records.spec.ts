import { readFileSync } from "node:fs";
import { region } from "./harness/pages";
import { expect, test } from "./harness/test";
import { visit } from "./harness/visit";

test("the runs list filters and sorts through the address, and draws only the rows in view", async ({
  page,
  workspace,
  serve,
}) => {
  for (let number = 100; number < 450; number++) {
    const state = {
      workflow_id: `Post ${number}`,
      current_phase: "phase_1",
      human_responses: [],
      workflow_status: number % 50 ? "completed" : "terminated",
    };
    workspace.write(`blog/.claude/posts/${number}/workflow_state.json`, JSON.stringify(state));
  }
  const server = await serve();
  await visit(page, `${server.url}/runs`);
  const rows = page.getByRole("list", { name: "Runs" }).getByRole("listitem");
  await expect(page.getByText("350 runs")).toBeVisible();
  await page.getByLabel("Sort").selectOption("title");
  await expect(rows.first()).toContainText("Post 100");
  await page.getByRole("heading", { name: "Runs" }).click();
  await page.keyboard.press("End");
  await expect(page.getByRole("link", { name: "Post 449" })).toBeInViewport();
  expect(await rows.count()).toBeLessThan(60);

  await page.getByLabel("Status").selectOption("abandoned");
  await expect(rows).toHaveCount(7);
  await page.getByRole("searchbox").fill("post 2");
  await expect(page).toHaveURL(/sort=title&status=abandoned&q=post\+2$/);
  await visit(page, page.url());
  await expect(rows).toHaveText([/Post 200/, /Post 250/]);

  await page.getByRole("searchbox").fill("nothing like it");
  await page.getByRole("button", { name: "Clear filters" }).click();
  await expect(page.getByText("350 runs")).toBeVisible();
  await expect(page.getByRole("searchbox")).toHaveValue("");
});

test("a pruned decision is still found and opens its file as it was; issues filter by kind", async ({
  page,
  workspace,
  serve,
}) => {
  const write = (decision) =>
    workspace.write(
      "reader/.planning/STATE.md",
      `# Project State\n\n## Current Position\n\nPhase: 1 of 2\nStatus: Executing\n\n### Decisions\n\n- ${decision}\n\n` +
        "### Deferred Issues\n\n- Dark theme for the print view\n\n### Blockers\n\n- The font licence has lapsed\n",
    );
  write("결제는 Café 서버에서 처리한다");
  const server = await serve();
  await visit(page, `${server.url}/decisions`);
  write("Bookmarks sync through a queue");
  const decisions = page.getByRole("list", { name: "Decisions" }).getByRole("listitem");
  await expect(decisions).toHaveCount(2);

  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download all as CSV" }).click();
  expect(readFileSync(await (await downloading).path(), "utf8")).toContain("Café 서버에서");

  await page.getByRole("searchbox").fill("cafe 결제");
  await expect(decisions).toHaveText([/Café.*Pruned/]);
  await expect.poll(() => page.evaluate(() => [...CSS.highlights.get("quoted")].map(String))).toEqual(["결제"]);
  await decisions.getByRole("link", { name: /STATE\.md/ }).click();
  await expect(page.locator("[aria-current=location]")).toContainText("Café 서버에서");

  await visit(page, `${server.url}/issues`);
  const issues = page.getByRole("list", { name: "Issues" }).getByRole("listitem");
  await expect(issues).toHaveCount(2);
  await page.getByLabel("Kind").selectOption("blocker");
  await expect(issues).toHaveText([/font licence/]);
  await visit(page, `${server.url}/insights`);
  await expect(page.getByText("Too little to draw")).toHaveCount(4);
});

test.describe("west of Greenwich", () => {
  test.use({ timezoneId: "America/Los_Angeles" });

  test("an event dated by its file keeps that day, gets no time, and opens its line", async ({
    page,
    workspace,
    serve,
  }) => {
    workspace.write(
      "reader/.planning/STATE.md",
      "# Project State\n\n## Current Position\n\nPhase: 2 of 2\nStatus: Executing\n",
    );
    workspace.write(
      "reader/.planning/ROADMAP.md",
      "# Roadmap\n\n## Phases\n\n- [x] **Phase 1: Shelves** (completed 2025-03-04)\n- [ ] **Phase 2: Notes**\n",
    );
    await visit(page, `${(await serve()).url}/history?kind=phase-finished`);
    await expect(page.getByRole("heading", { name: "Tuesday, March 4, 2025" })).toBeVisible();
    const change = page.getByRole("main").getByRole("listitem");
    await expect(change.locator("time")).toBeEmpty();
    await change.getByRole("link", { name: /ROADMAP/ }).click();
    await expect(page.locator("[aria-current=location]")).toContainText("Shelves");
  });
});

test("the demo's months show as history, an audit trail, a timeline, insights and a brief", async ({ page, demo }) => {
  const server = await demo();
  await visit(page, `${server.url}/history`);
  await page.getByLabel("Kind").selectOption("phase-finished");
  await expect(page.getByRole("main").getByRole("listitem").filter({ hasNotText: "Phase finished" })).toHaveCount(0);
  expect(await page.getByRole("main").getByRole("heading", { level: 2 }).count()).toBeGreaterThan(5);

  await page
    .getByTitle(/^See what commit/)
    .first()
    .click();
  await expect(region(page, "What changed")).toContainText("Phase finished");
  await page.goBack();

  const gates = (await server.api("GET /gates")).items;
  const { id, fingerprint, title } = gates.find(({ run }) => run.format === "supabuilder");
  await server.api("POST /gates/{id}/verdicts", {
    params: { id },
    body: { verdict: "revise", feedback: "Cover refunds too", fingerprint },
  });
  await page.getByRole("button", { name: "Audit trail" }).click();
  const verdict = page.getByRole("article").filter({ hasText: "Cover refunds too" });
  await verdict.getByRole("button", { name: title }).click();
  await verdict.getByRole("button", { name: /^Edit to/ }).click();
  await expect(verdict).toContainText("mission.json");

  await visit(page, `${server.url}/decisions?q=cover+refunds`);
  await page.getByRole("link", { name: "The verdict, and what was shown" }).click();
  await expect(page.getByRole("button", { name: "What was shown" })).toBeVisible();

  await visit(page, `${server.url}/timeline`);
  const { total } = await server.api("GET /timeline");
  await expect(page.getByRole("list", { name: "Runs in time" }).getByRole("listitem")).toHaveCount(total);

  await visit(page, `${server.url}/insights`);
  const { finishedByWeek } = await server.api("GET /insights");
  const finished = region(page, "Work finished");
  await expect(finished.getByRole("img").locator(".recharts-rectangle").first()).toBeVisible();
  await expect(finished).toContainText(finishedByWeek.basis);
  await finished.getByRole("button", { name: "Show the figures" }).click();
  await expect(finished.getByRole("columnheader")).toHaveText(["Week of", "Phases", "Runs"]);

  await visit(page, `${server.url}/brief`);
  const [first] = (await server.api("GET /brief")).runs;
  await page
    .getByRole("article")
    .first()
    .getByRole("definition")
    .getByRole("link", { name: first.approvals[0].title })
    .click();
  await expect(region(page, "Your answer")).toBeVisible();
});
