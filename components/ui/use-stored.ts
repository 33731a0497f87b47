import { useMemo, useSyncExternalStore } from "react";

const CHANGED = "missiondeck-stored";

/** The number changes when the shape of a stored value does. */
const keyOf = (name: string): string => `missiondeck.1.${name}`;

function subscribe(listener: () => void): () => void {
  const events = ["storage", CHANGED];
  for (const event of events) window.addEventListener(event, listener);
  return () => {
    for (const event of events) window.removeEventListener(event, listener);
  };
}

// Where the browser's storage is blocked or full, values last as long as the page does.
const unsaved = new Map<string, string | null>();

function readText(name: string): string | null {
  try {
    return unsaved.has(name) ? (unsaved.get(name) ?? null) : localStorage.getItem(keyOf(name));
  } catch {
    return null;
  }
}

function parse<Value>(text: string | null): Value | null {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

export const readStored = <Value>(name: string): Value | null => parse(readText(name));

/** Keeps a value in this browser, for all its tabs; null removes it. */
export function writeStored<Value>(name: string, value: Value | null): void {
  const text = value === null ? null : JSON.stringify(value);
  try {
    if (text === null) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), text);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, text);
  }
  window.dispatchEvent(new Event(CHANGED));
}

/** Null on the server and when nothing is kept. */
export function useStored<Value>(name: string): Value | null {
  const text = useSyncExternalStore(
    subscribe,
    () => readText(name),
    () => null,
  );
  return useMemo(() => parse<Value>(text), [text]);
}
