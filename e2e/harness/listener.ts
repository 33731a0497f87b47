import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

export type Listener = { url: string; requests: { path: string; body: string }[] };

/** Stands in for another site, on loopback, and keeps every request that reaches it. */
export async function listen(): Promise<Listener> {
  const requests: Listener["requests"] = [];
  const server = createServer(async (request, response) => {
    requests.push({ path: request.url ?? "", body: await text(request) });
    response.writeHead(200, { "content-type": "text/html" }).end("ok");
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}
