/** A phase's id as words: "7" reads "Phase 7", "phase_2" "Phase 2" and "shaping" "Shaping". */
export const phaseLabel = (id: string): string =>
  /^\d/.test(id) ? `Phase ${id}` : id.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
