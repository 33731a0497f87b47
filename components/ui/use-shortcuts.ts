import { useEffectEvent, useLayoutEffect } from "react";
import { readStored } from "./use-stored";

/** Keyed by `KeyboardEvent.key` in lower case, with "mod+" before it for Ctrl or ⌘. */
export type Shortcuts = Record<string, (() => void) | false | undefined>;

const REPEATABLE = ["j", "k"];

/** A stored setting, for people whose speech or switch input would set single keys off. */
export const SINGLE_KEYS_OFF = "single-keys-off";

/** Character keys do nothing while someone types. No key reaches the page under a dialog, unless `inDialog` is set. */
export function useShortcuts(shortcuts: Shortcuts, { inDialog = false } = {}): void {
  const press = useEffectEvent((event: KeyboardEvent) => {
    // Autofill sends key events that have no key.
    if (!event.key || event.defaultPrevented || event.isComposing) return;
    const modified = event.ctrlKey || event.metaKey;
    // Many layouts need Alt for a bracket, but with a letter it is the browser's shortcut.
    if (event.altKey && /^\w/.test(event.key)) return;
    const name = `${modified ? "mod+" : ""}${event.key.toLowerCase()}`;
    const typing = event.target instanceof Element && event.target.matches("input, textarea, select");
    const covered = !inDialog && document.querySelector("dialog[open], [role=menu]");
    const act = shortcuts[name];
    if (!act || covered || (name.length === 1 && (typing || readStored(SINGLE_KEYS_OFF)))) return;
    event.preventDefault();
    if (!event.repeat || REPEATABLE.includes(name)) act();
  });
  // Before the paint, so that a key works as soon as its screen shows.
  useLayoutEffect(() => {
    window.addEventListener("keydown", press);
    return () => window.removeEventListener("keydown", press);
  }, []);
}
