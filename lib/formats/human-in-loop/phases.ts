import type { Source } from "../../model/source";
import { type Json, labelOf, wordOf } from "../json/json";

export type WorkflowPhase = {
  id: string;
  name: string;
  /** What to write into `current_phase` for it. */
  spelling: string;
  completed: boolean;
  revisions: number;
  /** Its key in `revision_count`, if it has one. */
  counter: Json | undefined;
  /** The files that may hold what is to be reviewed, likeliest first. */
  documents: string[];
  source: Source;
};

const USUAL_NAMES = ["Generation", "Enhancement", "Finalization"];
const NO_PHASE = new Set(["not_started", "none", "completed", "complete", "done", "finished", "terminated"]);
const NUMBERED = /^(?:phase_?)?(\d{1,4})(?:[_:]+(.*))?$/;

const numberOf = (id: string): number => Number(NUMBERED.exec(id)?.[1]);

/** The plan says "phase_1_generation" where the state says "phase_1". Phase 0 is set-up, which nobody reviews. */
export function phaseIdOf(text: string | null): string | null {
  const word = wordOf(text ?? "");
  const number = numberOf(word);
  if (word === "" || NO_PHASE.has(word) || number === 0) return null;
  return Number.isNaN(number) ? word : `phase_${number}`;
}

type Mention = { id: string; spelling: string; at: Json };

function mention(at: Json, spelling: string | null): Mention[] {
  const id = phaseIdOf(spelling);
  return id && spelling ? [{ id, spelling, at }] : [];
}

const mentionsIn = (list: Json): Mention[] =>
  list.items().flatMap((at) => mention(at, (at.isObject ? at.first("id", "phase_id", "phase", "name") : at).text()));

const byId = (mentions: Mention[]): Map<string, Mention> => new Map(mentions.map((each) => [each.id, each]));

function nameOf({ id, spelling, at }: Mention): string {
  const given = at.isObject ? at.first("title", "name").text() : null;
  if (given && given !== spelling) return given;
  const number = numberOf(id);
  const words = Number.isNaN(number) ? spelling : NUMBERED.exec(wordOf(spelling))?.[2];
  if (!words) return USUAL_NAMES[number - 1] ?? `Phase ${number}`;
  return labelOf(words);
}

function documentsOf({ id, at }: Mention): string[] {
  const named = at.first("file_to_review", "document", "output").texts();
  const number = numberOf(id);
  if (Number.isNaN(number)) return [...named, ...(/^\w+$/.test(id) ? [`${id}.md`] : [])];
  return [...named, `draft_v${number}.md`, ...(number >= USUAL_NAMES.length ? ["final.md"] : [])];
}

/** The list of phases is seldom saved, so it is pieced together from every place that names one. */
export function readPhases(json: Json, simple: boolean): WorkflowPhase[] {
  const listed = byId(mentionsIn(json.get("phases")));
  const completed = byId(mentionsIn(json.get("phases_completed")));
  const current = mention(json.get("current_phase"), json.get("current_phase").text());
  const counts = json.get("revision_count").entries();
  const counters = byId(counts.flatMap(([key, at]) => mention(at, key)));

  // A simple workflow is given three counters like any other, and has one approval point.
  const counted = [...counters.values()].filter(({ id, at }) => !simple || id === "phase_1" || at.number());
  const named = [...listed.values(), ...completed.values(), ...current, ...(listed.size > 0 ? [] : counted)];
  const first = byId(named.toReversed());
  const mentions = [...new Set(named.map(({ id }) => id))].flatMap((id) => first.get(id) ?? []);
  if (listed.size === 0 && mentions.every(({ id }) => numberOf(id) > 0)) {
    const usual = USUAL_NAMES.slice(0, simple ? 1 : undefined).map((_, index) => `phase_${index + 1}`);
    mentions.push(...usual.filter((id) => !first.has(id)).flatMap((id) => mention(json.get("current_phase"), id)));
    mentions.sort((a, b) => numberOf(a.id) - numberOf(b.id));
  }

  const shortIds = current.some(({ id, spelling }) => id === spelling && numberOf(id) > 0);
  return mentions.map((each) => ({
    id: each.id,
    name: nameOf(each),
    spelling:
      current.find(({ id }) => id === each.id)?.spelling ?? (shortIds && numberOf(each.id) ? each.id : each.spelling),
    completed: completed.has(each.id),
    revisions: counters.get(each.id)?.at.number() ?? 0,
    counter: counters.get(each.id)?.at,
    documents: documentsOf(each),
    source: each.at.source,
  }));
}
