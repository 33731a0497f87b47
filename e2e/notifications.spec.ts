import { agentRuns } from "./harness/agent";
import { listen } from "./harness/listener";
import { expect, test } from "./harness/test";
import { visit } from "./harness/visit";

test("the link in a notification opens the gate that waits, or the run that failed", async ({
  page,
  workspace,
  serve,
}) => {
  workspace.addSamples("human-in-loop");
  workspace.write("parcel-blog/STATE.md", "# Nightly import\n\nStatus: In progress\n");
  const [server, receiver] = [await serve(), await listen()];
  await server.api("POST /channels", { body: { kind: "webhook", url: receiver.url } });
  const follow = async (count) => {
    await expect.poll(() => receiver.requests).toHaveLength(count);
    const { title, url } = JSON.parse(receiver.requests.at(-1).body).data;
    await visit(page, url);
    await expect(page.getByRole("heading", { name: title }).first()).toBeVisible();
    return title;
  };

  await agentRuns(workspace.path("parcel-blog"), "ask", "--title", "Publish today?");
  expect(await follow(1)).toBe("Publish today?");
  workspace.write("parcel-blog/STATE.md", "# Nightly import\n\nStatus: Failed\n");
  await follow(2);
  await expect(page).toHaveURL(/\/runs\//);
});
