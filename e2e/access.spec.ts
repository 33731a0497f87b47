import { once } from "node:events";
import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join, posix } from "node:path";
import { listen } from "./harness/listener";
import { expect, test } from "./harness/test";
import { visit } from "./harness/visit";

const OUTSIDE_TEXT = "This sentence lies outside the project";

test("only the sign-in link opens the dashboard, with a cookie that scripts cannot read and that outlives a restart", async ({
  page,
  context,
  workspace,
  serve,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 401/);
  workspace.addSamples("human-in-loop");
  const server = await serve();
  await context.clearCookies();
  for (const path of ["/", "/runs", "/api/v1/runs", "/api/v1/events", "/?token=wrong"]) {
    const response = await page.goto(server.url + path);
    expect(response.status(), path).toBe(401);
    expect(await response.text()).not.toContain("Webhooks announcement");
  }
  expect(await context.cookies()).toEqual([]);

  await visit(page, server.signInUrl);
  await expect(page).toHaveURL(`${server.url}/`);
  expect(await context.cookies()).toMatchObject([{ httpOnly: true, sameSite: expect.stringMatching(/Lax|Strict/) }]);
  expect(await page.evaluate(() => document.cookie)).toBe("");
  expect(await page.content()).not.toContain(server.token);

  await page.goto("about:blank");
  await server.stop();
  await server.start();
  await visit(page, `${server.url}/runs`);
  await expect(page.getByRole("link", { name: "Webhooks announcement" })).toBeVisible();
});

test("another site, even on this host, can neither answer a gate, read a run nor frame a page", async ({
  page,
  context,
  workspace,
  serve,
  expectedErrors,
}) => {
  expectedErrors.push(/CORS|ERR_FAILED|ERR_BLOCKED|status of 40[135]|status of 415|frame-ancestors|X-Frame-Options/);
  workspace.addSamples("human-in-loop");
  const [server, site] = [await serve(), await listen()];
  const [{ id, fingerprint }] = (await server.api("GET /gates")).items;
  const target = `${server.url}/api/v1/gates/${id}/verdicts`;
  const answer = { verdict: "approve", fingerprint };

  for (const origin of [site.url, "null"]) {
    expect((await context.request.post(target, { data: answer, headers: { origin } })).status(), origin).toBe(403);
  }

  await page.goto(site.url);
  const read = await page.evaluate(
    async ({ url, target, body }) => {
      await fetch(target, { method: "POST", mode: "no-cors", credentials: "include", body }).catch(() => {});
      const frame = Object.assign(document.createElement("iframe"), { src: url });
      await new Promise((loaded) => document.body.appendChild(frame).addEventListener("load", loaded));
      return fetch(`${url}/api/v1/runs`, { credentials: "include" }).then(
        () => "read",
        () => "refused",
      );
    },
    { url: server.url, target, body: JSON.stringify(answer) },
  );
  expect(read).toBe("refused");
  expect(page.frames()[1].url()).not.toContain(server.url);
  expect((await server.api("GET /verdicts")).total).toBe(0);

  const own = await context.request.post(target, { data: answer, headers: { origin: server.url } });
  expect(own.status()).toBe(201);
});

test("a request for a host name that the server was not given is refused, token or not", async ({ serve }) => {
  const server = await serve("--public-url", "https://deck.example");
  const { port } = new URL(server.url);
  const statusFor = async (host, path) => {
    const request = get(server.url + path, { headers: { host, authorization: `Bearer ${server.token}` } });
    const [response] = await once(request, "response");
    return response.resume().statusCode;
  };
  for (const path of ["/runs", "/api/v1/runs", "/api/v1/health"]) {
    for (const host of [`other.example:${port}`, `127.0.0.1.other.example:${port}`, "deck.example.other.example"]) {
      expect(await statusFor(host, path), host + path).toBe(403);
    }
    for (const host of [`localhost:${port}`, "deck.example"])
      expect(await statusFor(host, path), host + path).toBe(200);
  }
});

test("no path or link leads out of the project, until its folder is allowed", async ({
  page,
  workspace,
  serve,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 4\d\d.*\/file\?/);
  workspace.addSamples("human-in-loop");
  const outside = join(workspace.scratch, "outside.md");
  const draft = ".claude/testing/human_in_loop/draft_v2.md";
  writeFileSync(outside, OUTSIDE_TEXT);
  workspace.write("parcel-blog/.env", OUTSIDE_TEXT);
  rmSync(workspace.path(`parcel-blog/${draft}`));
  symlinkSync(outside, workspace.path(`parcel-blog/${draft}`));
  const server = await serve();
  const [{ id }] = (await server.api("GET /runs", { query: { q: "Webhooks" } })).items;
  const viewer = (path) => `${server.url}/runs/${id}/file?path=${encodeURIComponent(path)}`;

  const climbing = `${posix.dirname(draft)}/../../../../../outside.md`;
  for (const path of [draft, outside, "../../outside.md", climbing, "..\\..\\outside.md", ".env"]) {
    await visit(page, viewer(path));
    await expect(page.getByText("This file is not kept"), path).toBeVisible();
    expect(await page.content()).not.toContain(OUTSIDE_TEXT);
  }
  const [gate] = (await server.api("GET /runs/{id}", { params: { id } })).gates;
  expect(JSON.stringify(await server.api("GET /gates/{id}", { params: { id: gate.id } }))).not.toContain(OUTSIDE_TEXT);

  await visit(page, `${server.url}/settings`);
  await page.getByLabel("Folder to allow").fill(workspace.scratch);
  await page.getByRole("button", { name: "Allow", exact: true }).click();
  await expect(page.getByRole("button", { name: `Remove ${workspace.scratch}`, exact: true })).toBeVisible();
  await expect(async () => {
    await visit(page, viewer(draft));
    expect(await page.content()).toContain(OUTSIDE_TEXT);
  }).toPass();
});
