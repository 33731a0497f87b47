import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { launchOptions } from "./browser";
import { Server } from "./server";
import { Workspace } from "./workspace";

type Fixtures = {
  /** Empty at first: fill it, then call `serve`. */
  workspace: Workspace;
  /** Serves the workspace, with these flags, and signs the browser in. `page.goto(server.url)` then opens it. */
  serve: (...flags: string[]) => Promise<Server>;
  /** The same for the demo, which has git history. */
  demo: () => Promise<Server>;
  launch: (args: string[]) => Promise<Server>;
  /** Any console error fails the test. Push a pattern for one that the test provokes, such as /status of 409/. */
  expectedErrors: RegExp[];
};

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  launchOptions: [async ({}, use) => use(await launchOptions()), { scope: "worker" }],

  // biome-ignore lint/correctness/noEmptyPattern: as above
  workspace: async ({}, use) => {
    const workspace = new Workspace();
    await use(workspace);
    workspace.remove();
  },

  launch: async ({ context, workspace: _removedAfterTheServerStops }, use) => {
    const servers: Server[] = [];
    await use(async (args) => {
      const server = new Server(args);
      servers.push(server);
      await server.start();
      await context.request.get(server.signInUrl, { maxRedirects: 0 });
      return server;
    });
    // An open page would report the server's end as an error.
    await Promise.all(context.pages().map((page) => page.goto("about:blank")));
    await Promise.all(servers.map((server) => server.stop()));
  },

  serve: ({ launch, workspace }, use) =>
    use((...flags) => launch(["serve", workspace.root, "--data-dir", join(workspace.scratch, "data"), ...flags])),

  demo: ({ launch }, use) => use(() => launch(["demo"])),

  expectedErrors: [
    async ({ context }, use) => {
      const expected: RegExp[] = [];
      const errors: string[] = [];
      context.on("weberror", (error) => errors.push(String(error.error().stack)));
      context.on("console", (message) => {
        if (message.type() === "error") errors.push(`${message.text()} (${message.location().url})`);
      });
      await use(expected);
      expect(errors.filter((error) => !expected.some((pattern) => pattern.test(error)))).toEqual([]);
    },
    { auto: true },
  ],
});

export { expect };
