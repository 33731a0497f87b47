import { Workbench } from "../workbench";
import { gsd } from "./format";

export const ROADMAP = `# Roadmap: Seed swap

## Phases

- [x] **Phase 1: Catalogue** - List seeds (completed 2026-03-02)
- [ ] **Phase 2: Trades** - Offer and accept
- [ ] **Phase 3: Postage** - Print labels
`;

export const stateWith = (position: string, rest = ""): string =>
  `# Project State\n\n## Current Position\n\n${position}\n\n## Accumulated Context\n\n${rest}`;

/** For tests: a project at its second phase of three, with these files of `.planning` added, replaced or (null) removed. */
export function project(files: Record<string, string | null> = {}): Workbench {
  const state = stateWith(
    "Phase: 2 of 3 (Trades)\nStatus: In progress\nLast activity: 2026-05-03",
    "### Decisions\n\nNone yet.\n\n### Blockers/Concerns\n\nNone yet.\n",
  );
  const all = Object.entries({ "STATE.md": state, "ROADMAP.md": ROADMAP, ...files });
  const present = all.flatMap(([name, text]) => (text === null ? [] : [[`.planning/${name}`, text] as const]));
  return new Workbench(gsd, ".planning/STATE.md", Object.fromEntries(present));
}
