import type { StreamMessage } from "@/lib/model/api/overview";
import { apiUrl } from "./client";

export type StreamSignal = { type: "open" } | { type: "lost" } | (StreamMessage & { eventId: string });

const NAME = "missiondeck-events";
const RETRY_MS = 2000;

/** EventSource gives up for good on an HTTP error, such as a proxy's while the server restarts, so retrying is ours. */
function connect(after: () => string, emit: (signal: StreamSignal) => void): () => void {
  let source: EventSource;
  let retry: ReturnType<typeof setTimeout> | undefined;
  const open = () => {
    source = new EventSource(apiUrl("GET /events", { query: { after: after() } }));
    source.onopen = () => emit({ type: "open" });
    source.onmessage = ({ data, lastEventId }) => emit({ ...JSON.parse(data), eventId: lastEventId });
    source.onerror = () => {
      source.close();
      emit({ type: "lost" });
      retry = setTimeout(open, RETRY_MS);
    };
  };
  open();
  return () => {
    clearTimeout(retry);
    source.close();
  };
}

/**
 * Listens to the server's events through one connection for all tabs, since a browser allows only six to a host.
 * The tab that was last brought to the front holds it: a phone suspends the others.
 */
export function listenToStream(lastEventId: string, listener: (signal: StreamSignal) => void): () => void {
  let after = lastEventId;
  const receive = (signal: StreamSignal) => {
    if ("eventId" in signal && signal.eventId) after = signal.eventId;
    listener(signal);
  };
  // Locks exist only on https and loopback addresses.
  if (!navigator.locks) return connect(() => after, receive);

  const tabs = new BroadcastChannel(NAME);
  tabs.onmessage = ({ data }) => receive(data);
  const share = (signal: StreamSignal) => {
    receive(signal);
    tabs.postMessage(signal);
  };

  let claim = new AbortController();
  let leading = false;
  const lead = (steal: boolean) => {
    claim.abort();
    claim = new AbortController();
    const { signal } = claim;
    const hold = () =>
      new Promise<void>((release) => {
        if (signal.aborted) return release();
        leading = true;
        const disconnect = connect(() => after, share);
        signal.addEventListener("abort", () => {
          leading = false;
          disconnect();
          release();
        });
      });
    // The request rejects when another tab steals the lock; this tab then queues for it again.
    navigator.locks.request(NAME, steal ? { steal } : { signal }, hold).catch(() => signal.aborted || lead(false));
  };
  const leadWhenShown = () => {
    if (!document.hidden && !leading) lead(true);
  };

  lead(!document.hidden);
  document.addEventListener("visibilitychange", leadWhenShown);
  return () => {
    document.removeEventListener("visibilitychange", leadWhenShown);
    claim.abort();
    tabs.close();
  };
}
