import { expect, type Locator, type Page } from "@playwright/test";
import { region } from "./pages";
import type { Server } from "./server";
import { visit } from "./visit";

/** Opens the page of the one run that these words find, and gives its id. */
export async function openRun(page: Page, server: Server, q = ""): Promise<string> {
  const { items } = await server.api("GET /runs", { query: { q } });
  expect(items).toHaveLength(1);
  await visit(page, `${server.url}/runs/${items[0].id}`);
  return items[0].id;
}

/** A figure of the run's header: "Status", "Phase" or "Progress". */
export const figure = (page: Page, label: string): Locator =>
  page.locator("header dl > div").filter({ has: page.getByRole("term").getByText(label, { exact: true }) });

/** Fills an action's form by its labels, and applies it once its diff is shown. */
export async function applyAction(page: Page, title: string, fields: Record<string, string> = {}): Promise<void> {
  const button = page.getByRole("button", { name: title, exact: true });
  const list = page.getByRole("button", { name: "All actions" });
  await expect(button.or(list).first()).toBeVisible();
  if (await list.isVisible()) await list.click();
  await button.last().click();
  const dialog = page.getByRole("dialog", { name: title });
  for (const [label, value] of Object.entries(fields)) {
    const control = dialog.getByLabel(new RegExp(`^${label}`));
    if (await control.evaluate((element) => element.matches("select"))) await control.selectOption(value);
    else await control.fill(value);
  }
  if (await dialog.locator("form").isVisible()) await dialog.getByRole("button", { name: "Preview" }).click();
  await expect(dialog.getByText(/^This will change/)).toBeVisible();
  await dialog.getByRole("button", { name: "Apply" }).click();
  await dialog.getByRole("button", { name: "Done" }).click();
}

/** Answers the waiting gate in a second tab, so that the run's page has to follow by itself. */
export async function answerGate(page: Page, title: string, label: string, feedback?: string): Promise<void> {
  const link = region(page, "Needs you").getByRole("link", { name: `Review: ${title}` });
  const address = new URL(await link.getAttribute("href"), page.url()).href;
  const given = await page.locator("#verdicts article").count();
  const inbox = await page.context().newPage();
  await visit(inbox, address);
  const panel = region(inbox, "Your answer");
  await panel.getByRole("button", { name: label, exact: true }).click();
  if (feedback) await panel.getByRole("textbox").fill(feedback);
  await panel.getByRole("button", { name: `Send: ${label}` }).click();
  await expect(inbox.getByRole("button", { name: "Undo" })).toBeVisible();
  // Leaving the page sends the answer without the wait for Undo.
  await inbox.goto("about:blank");
  await inbox.close();
  await expect(page.locator("#verdicts article")).toHaveCount(given + 1);
  await expect(region(page, "Verdicts").getByRole("article").first()).toContainText(`${label}: ${title}`);
}
