import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { COMMAND, cleanEnv } from "./harness/server";
import { Workspace } from "./harness/workspace";

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  deck: async ({}, use) => {
    const workspace = new Workspace();
    workspace.addSamples("human-in-loop");
    const env = { ...cleanEnv(), MISSIONDECK_DATA_DIR: join(workspace.scratch, "data") };
    const children = [];
    /** Resolves when the import has ended. */
    async function start(args, options = {}) {
      const child = spawn(process.execPath, [COMMAND, ...args], { ...options, env: { ...env, ...options.env } });
      children.push(child);
      let output = "";
      child.stdout.on("data", (chunk) => (output += chunk));
      await expect.poll(() => output).toContain("in the store");
      const link = new URL(/running at (\S+)/.exec(output)[1]);
      const headers = { authorization: `Bearer ${link.searchParams.get("token")}` };
      const get = (path) => fetch(`${link.origin}${path}`, { headers });
      return { output, link, get, end: (signal) => child.kill(signal) && once(child, "exit") };
    }
    const run = (...args) => spawnSync(process.execPath, [COMMAND, ...args], { env, encoding: "utf8" });
    await use({ workspace, start, run });
    for (const child of children) if (child.kill()) await once(child, "exit");
    workspace.remove();
  },
});

test("a taken default port moves to the next, and a taken chosen one is refused", async ({ deck }) => {
  const first = await deck.start([deck.workspace.root]);
  const second = await deck.start([deck.workspace.root]);
  expect(Number(second.link.port)).toBeGreaterThan(Number(first.link.port));

  const holder = createServer().listen(0, "127.0.0.1");
  await once(holder, "listening");
  const refused = deck.run(deck.workspace.root, "--port", String(holder.address().port));
  holder.close();
  expect([refused.status, refused.stderr]).toEqual([1, expect.stringMatching(/Port \d+ is taken/)]);
});

test("SIGTERM ends it cleanly with pages and streams open, and the folders and token are remembered", async ({
  deck,
}) => {
  const first = await deck.start([deck.workspace.root, "--port", "0"]);
  const { total } = await (await first.get("/api/v1/runs")).json();
  await (await first.get("/")).text();
  (await first.get("/api/v1/events")).text().catch(() => {});
  expect(await first.end("SIGTERM")).toEqual([0, null]);

  const again = await deck.start(["--port", "0"], { cwd: deck.workspace.scratch });
  expect(again.output).toContain(`Watching ${deck.workspace.root}\n${total} runs`);
  expect(again.link.search).toBe(first.link.search);
});

test("it serves the current folder, and leaves that application's own database alone", async ({ deck }) => {
  const theirs = "postgres:///shop?host=/nonexistent";
  deck.workspace.write(".env", `MISSIONDECK_DATABASE_URL=${theirs}\nMISSIONDECK_TOKEN=theirs\n`);
  const server = await deck.start(["--port", "0"], { cwd: deck.workspace.root, env: { DATABASE_URL: theirs } });
  await (await server.get("/")).text();
  const { store, folders } = await (await server.get("/api/v1/settings")).json();
  expect([store.kind, folders[0].path]).toEqual(["sqlite", deck.workspace.root]);
  expect(server.link.search).not.toContain("theirs");
});

test("help lists the commands, and a mistake is named in a line", ({ deck }) => {
  const { stdout } = deck.run("--help");
  for (const name of "serve demo status act ask wait hook mcp connect brief check export import".split(" "))
    expect(stdout).toMatch(new RegExp(`^  ${name}\\b`, "m"));
  expect(deck.run("--version").stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
  const missing = deck.run(deck.workspace.path("no such folder"));
  expect([missing.status, missing.stderr]).toEqual([1, expect.stringMatching(/^.*no such folder.*\n$/)]);
  expect(deck.run("--port", "eighty").stderr).toContain("Give a number");
});
