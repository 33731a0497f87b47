import { expect, type Locator, type Page } from "@playwright/test";
import type { InboxGate } from "../../lib/model/api/gates";
import type { Server } from "./server";
import { visit } from "./visit";

export const answerPanel = (page: Page): Locator => page.getByRole("region", { name: "Your answer", exact: true });

export const answerTray = (page: Page): Locator => page.getByRole("region", { name: "Your answers" });

/** Opens the waiting gate with this title in the inbox, in this project if several ask it. */
export async function openGate(page: Page, server: Server, title: RegExp, project?: string): Promise<InboxGate> {
  const { items } = await server.api("GET /gates");
  const gate = items.find(({ run, ...asked }) => title.test(asked.title) && (!project || run.project.name === project));
  if (!gate) throw new Error(`No waiting gate matches ${title}.`);
  await visit(page, `${server.url}/inbox?gate=${gate.id}`);
  return gate;
}

/** Presses an answer's button and writes its feedback, leaving it unsent. */
export async function draftAnswer(page: Page, label: string, feedback = ""): Promise<void> {
  await answerPanel(page).getByRole("button", { name: label, exact: true }).click();
  await answerPanel(page).getByRole("textbox").last().fill(feedback);
}

export const sendButton = (page: Page): Locator => answerPanel(page).getByRole("button", { name: /^Send/ });

/** Sends the draft, and cuts the pause for Undo short by leaving the inbox. */
export async function sendAndLeave(page: Page): Promise<void> {
  await sendButton(page).click();
  await page.getByRole("link", { name: "Overview", exact: true }).click();
  await expect(answerTray(page).getByRole("link", { name: "Details" })).toBeVisible();
}

/** The files of the sample that most tests review: a draft in its second revision. */
export const ANNOUNCEMENT = {
  format: "human-in-loop",
  gate: /Review Enhancement/,
  state: "parcel-blog/.claude/testing/human_in_loop/workflow_state.json",
  log: "parcel-blog/.claude/testing/human_in_loop/response_history.log",
  draft: "parcel-blog/.claude/testing/human_in_loop/draft_v2.md",
};
