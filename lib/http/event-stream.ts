import type { Frame, Live } from "../sync/live";

const KEEP_ALIVE_MS = 20_000;
/** A client that falls this far behind is sent nothing more, until it has caught up. */
const BUFFER_BYTES = 256 * 1024;

const encoder = new TextEncoder();
const encoded = new WeakMap<Frame, Uint8Array>();

function bytesOf(frame: Frame): Uint8Array {
  const bytes = encoded.get(frame) ?? encoder.encode(`id: ${frame.id}\ndata: ${frame.data}\n\n`);
  encoded.set(frame, bytes);
  return bytes;
}

/** `after` is the last id that the client has. `mayStay` is asked now and then, since a token can be revoked. */
export function eventStream(live: Live, after: string | undefined, mayStay: () => Promise<boolean>): Response {
  let sent = after ?? live.lastEventId;
  let stop = (): void => {};
  const hasRoom = (client: ReadableStreamDefaultController) => (client.desiredSize ?? 0) > 0;
  const catchUp = (client: ReadableStreamDefaultController<Uint8Array>): void => {
    // `enqueue` may call this again before it returns, so `sent` moves first and is read anew each time.
    for (let frame = live.after(sent); frame && hasRoom(client); frame = live.after(sent)) {
      sent = frame.id;
      client.enqueue(bytesOf(frame));
    }
  };
  const source: UnderlyingDefaultSource<Uint8Array> = {
    start(client) {
      client.enqueue(encoder.encode(": connected\n\n"));
      const unlisten = live.listen(() => catchUp(client));
      let open = true;
      const keepAlive = setInterval(async () => {
        const allowed = await mayStay().catch(() => true);
        if (open && allowed && hasRoom(client)) client.enqueue(encoder.encode(":\n\n"));
        if (!open || allowed) return;
        stop();
        client.close();
      }, KEEP_ALIVE_MS).unref();
      stop = () => {
        open = false;
        unlisten();
        clearInterval(keepAlive);
      };
    },
    pull: catchUp,
    cancel: () => stop(),
  };
  const body = new ReadableStream(source, { highWaterMark: BUFFER_BYTES, size: (chunk) => chunk.byteLength });
  const headers = { "content-type": "text/event-stream", "cache-control": "no-cache, no-transform" };
  return new Response(body, { headers: { ...headers, "x-accel-buffering": "no" } });
}
