import { useEffect, useEffectEvent } from "react";

/** Keyed by `KeyboardEvent.key` in lower case, with "mod+" before it for Ctrl or ⌘. */
export type Shortcuts = Record<string, (() => void) | false | undefined>;

const REPEATABLE = ["j", "k"];

/** Plain keys do nothing while someone types. No key reaches the page under a dialog, unless `inDialog` is set. */
export function useShortcuts(shortcuts: Shortcuts, { inDialog = false } = {}): void {
  const press = useEffectEvent((event: KeyboardEvent) => {
    // Autofill sends key events that have no key.
    if (!event.key || event.defaultPrevented || event.isComposing || event.altKey) return;
    const modified = event.ctrlKey || event.metaKey;
    const name = `${modified ? "mod+" : ""}${event.key.toLowerCase()}`;
    const typing = event.target instanceof Element && event.target.matches("input, textarea, select");
    const covered = !inDialog && document.querySelector("dialog[open], [role=menu]");
    const act = shortcuts[name];
    if (!act || covered || (typing && !modified)) return;
    event.preventDefault();
    if (!event.repeat || REPEATABLE.includes(name)) act();
  });
  useEffect(() => {
    window.addEventListener("keydown", press);
    return () => window.removeEventListener("keydown", press);
  }, []);
}
