import { type RefCallback, useCallback } from "react";

/** The style sheet's name for marked text. */
const HIGHLIGHT = "quoted";

function rangesOf(list: HTMLElement, pattern: RegExp): Range[] {
  const ranges: Range[] = [];
  const walker = document.createTreeWalker(list, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (!node.parentElement?.closest("[data-searched]")) continue;
    for (const { index, 0: word } of (node.nodeValue ?? "").matchAll(pattern)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      ranges.push(range);
    }
  }
  return ranges;
}

/** A ref for a list of hits. It marks the search's words in each `data-searched` part, where they are spelt as typed. */
export function useMarkedWords(search = ""): RefCallback<HTMLElement> {
  return useCallback(
    (list) => {
      const words = search.match(/[\p{L}\p{N}]+/gu);
      if (!list || !words || !CSS.highlights) return;
      const pattern = new RegExp(String.raw`(?<![\p{sc=Latin}\d])(?:${words.join("|")})`, "giu");
      const mark = () => CSS.highlights.set(HIGHLIGHT, new Highlight(...rangesOf(list, pattern)));
      const observer = new MutationObserver(mark);
      observer.observe(list, { subtree: true, childList: true, characterData: true });
      mark();
      return () => {
        observer.disconnect();
        CSS.highlights.delete(HIGHLIGHT);
      };
    },
    [search],
  );
}
