import { wordsOf } from "./words";

const FILLERS = new Set(
  "a an the to of for in on at by as is are was be it its we our will and with this that so use uses used using".split(
    " ",
  ),
);
const NEGATIONS = new Set(["no", "not", "never", "without", "t"]);
const ALIKE = 0.7;
/** So many words, said again in their order, are the same statement whatever follows them. */
const WORDS_OF_A_STATEMENT = 6;
/** Past this many pairs, a list was replaced and not reworded. */
const MAX_COMPARISONS = 100_000;
const MAX_KNOWN_KEYS = 20_000;

// Each reading of a run repeats nearly all the texts of the one before.
const keys = new Map<string, string>();

/** Equal for texts that differ only in case, accents, punctuation or markup. */
export function keyOf(text: string): string {
  const known = keys.get(text);
  if (known !== undefined) return known;
  const key = wordsOf(text).join(" ") || text.trim();
  if (keys.size >= MAX_KNOWN_KEYS) keys.clear();
  keys.set(text, key);
  return key;
}

type Gist = { words: Set<string>; numbers: string[]; negated: boolean };

function gistOf(text: string): Gist {
  const all = keyOf(text).split(" ");
  const stems = all.filter((word) => !FILLERS.has(word)).map((word) => word.replace(/(?<=.{3})(ing|e[ds]|[es])$/, ""));
  const numbers = stems.filter((word) => /\d/.test(word));
  return { words: new Set(stems), numbers, negated: all.some((word) => NEGATIONS.has(word)) };
}

const within = (words: Iterable<string>, { words: others }: Gist): boolean => [...words].every((w) => others.has(w));

/** From 0 to 1. Another figure or a "not" makes another statement, however alike the rest is. */
function likeness(a: Gist, b: Gist): number {
  if (a.negated !== b.negated || !(within(a.numbers, b) || within(b.numbers, a))) return 0;
  let shared = 0;
  for (const word of a.words) if (b.words.has(word)) shared++;
  const share = (2 * shared) / (a.words.size + b.words.size);
  const extended = shared >= 3 && shared === Math.min(a.words.size, b.words.size);
  return extended ? Math.max(share, ALIKE) : share;
}

/** Agents put a remark after a dash, and change the remark far more often than what it is about. */
function wordingOf(text: string) {
  const [statement = ""] = text.split(/\s[—–-]\s/, 1);
  const whole = gistOf(text);
  const lead = statement === text ? whole : gistOf(statement);
  return { key: keyOf(text), whole, lead: lead.words.size >= WORDS_OF_A_STATEMENT ? lead : whole };
}

function likenessOfWordings(a: ReturnType<typeof wordingOf>, b: ReturnType<typeof wordingOf>): number {
  const appended = a.whole.words.size >= WORDS_OF_A_STATEMENT && b.key.startsWith(`${a.key} `);
  const ofLeads = a.lead === a.whole && b.lead === b.whole ? 0 : likeness(a.lead, b.lead);
  return Math.max(likeness(a.whole, b.whole), appended || ofLeads >= ALIKE ? ALIKE : 0);
}

/** Whether the later wording has all that the earlier one said. */
export const saysAllOf = (earlier: string, later: string): boolean => within(gistOf(earlier).words, gistOf(later));

export type Matched<Item> = {
  kept: [before: Item, after: Item][];
  reworded: [before: Item, after: Item][];
  added: Item[];
  removed: Item[];
};

/** Pairs the items of a list with those of its next version, in whatever order and wording. */
export function matchItems<Item extends { text: string }>(
  before: readonly Item[],
  after: readonly Item[],
): Matched<Item> {
  const byKey = (items: readonly Item[]) => new Map(items.map((item) => [keyOf(item.text), item]));
  const [removed, added] = [byKey(before), byKey(after)];
  const kept: Matched<Item>["kept"] = [];
  for (const [key, item] of added) {
    const earlier = removed.get(key);
    if (!earlier) continue;
    kept.push([earlier, item]);
    removed.delete(key);
    added.delete(key);
  }
  const reworded: Matched<Item>["reworded"] = [];
  for (const { from, to } of alikePairs([...removed.values()], [...added.values()])) {
    if (!removed.has(keyOf(from.text)) || !added.delete(keyOf(to.text))) continue;
    removed.delete(keyOf(from.text));
    reworded.push([from, to]);
  }
  return { kept, reworded, added: [...added.values()], removed: [...removed.values()] };
}

function alikePairs<Item extends { text: string }>(removed: Item[], added: Item[]): { from: Item; to: Item }[] {
  const comparisons = removed.length * added.length;
  if (comparisons === 0 || comparisons > MAX_COMPARISONS) return [];
  const later = added.map((to) => ({ to, wording: wordingOf(to.text) }));
  const pairs = removed.flatMap((from) => {
    const earlier = wordingOf(from.text);
    return later.map(({ to, wording }) => ({ from, to, score: likenessOfWordings(earlier, wording) }));
  });
  return pairs.filter(({ score }) => score >= ALIKE).sort((a, b) => b.score - a.score);
}
