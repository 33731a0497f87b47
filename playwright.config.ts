import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "e2e",
  // Each test starts a server of its own beside the browser.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: { viewport: { width: 1440, height: 900 }, actionTimeout: 20_000, screenshot: "only-on-failure" },
});
