import { expect, type Page } from "@playwright/test";

/** Opens an address and waits until the page takes input and follows the server. */
export async function visit(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await expect(page.getByText("Live", { exact: true })).toBeAttached();
}
