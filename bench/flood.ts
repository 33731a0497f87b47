import { setTimeout as pause } from "node:timers/promises";
import type { Deck } from "./deck";
import { repeats } from "./measure";
import type { Figures } from "./report";
import type { Item } from "./workspaces";

const CLIENTS = 100;
const WRITES_A_SECOND = 100;
const SECONDS = 5;
const PATIENCE_MS = 30_000;

/** A hundred clients listen, and one never reads, while files change a hundred times a second. */
export async function flood(deck: Deck, unfinished: readonly Item[]): Promise<Figures> {
  const items = unfinished.slice(0, WRITES_A_SECOND);
  const ending = new AbortController();
  const stalled = await deck.fetch("/api/v1/events", { signal: ending.signal });
  const titleOf = ({ number }: Item, write: number | "last") => `Flood ${number} ${write}`;
  const lacking = repeats(CLIENTS).map(() => new Set(items.map((item) => titleOf(item, "last"))));
  for (const titles of lacking) {
    await deck.listen(ending.signal, async (message) => {
      if (message.type === "run") titles.delete(message.title);
      // As a page does when it is told that it has missed messages.
      if (message.type !== "refresh") return;
      for (const { title } of (await deck.api("GET /runs", { query: { q: "Flood", limit: 500 } })).items)
        titles.delete(title);
    });
  }

  const writes = WRITES_A_SECOND * SECONDS;
  const began = performance.now();
  for (const write of repeats(writes)) {
    await pause(Math.max(0, began + (write * 1000) / WRITES_A_SECOND - performance.now()));
    const item = items[write % items.length];
    item?.write(titleOf(item, write < writes - items.length ? write : "last"));
  }
  const ended = performance.now();
  const lost = () => lacking.reduce((sum, { size }) => sum + size, 0);
  while (lost() > 0 && performance.now() < ended + PATIENCE_MS) await pause(5);
  const floodSettled = performance.now() - ended;
  await stalled.body?.cancel();
  ending.abort();
  return { floodLost: lost(), floodSettled };
}
