import type { DocumentRef } from "../../model/detail";
import { joinPath, nameOf } from "../paths";
import type { Mission } from "./mission";

const MAX_DOCUMENTS = 200;
const MAX_FOLDER_DEPTH = 2;
const READABLE = /\.(?:md|txt|json|html|excalidraw|mmd)$/i;

export const OVERVIEW = "_overview.md";
export const JOURNAL = "journal.md";
export const TICKETS = "specs/tickets.json";

/** The files in the mission's folder, titled by their path within it, and those that `artifacts` names elsewhere. */
export function listDocuments({ files, folder, json }: Mission): DocumentRef[] {
  const found = new Map<string, string>();
  const walk = (within: string, depth: number): void => {
    for (const { name, kind } of files.list(within)) {
      const file = `${within}/${name}`;
      if (found.size >= MAX_DOCUMENTS || name.startsWith(".") || name === "mission.json") continue;
      if (kind === "folder" && depth < MAX_FOLDER_DEPTH) walk(file, depth + 1);
      else if (kind === "file" && READABLE.test(name)) found.set(file, file.slice(folder.length + 1));
    }
  };
  walk(folder, 0);
  const artifacts = json.get("artifacts");
  const named = artifacts.isObject ? artifacts.entries().flatMap(([, at]) => at.texts()) : artifacts.texts();
  for (const name of named.slice(0, MAX_DOCUMENTS)) {
    if (name === OVERVIEW || !READABLE.test(name) || found.has(joinPath(folder, name))) continue;
    const file = [joinPath(folder, name), joinPath(name)].find((each) => files.stat(each));
    if (file && !found.has(file)) found.set(file, nameOf(file));
  }
  return [...found].map(([file, title]) => ({ file, title }));
}

const MAX_UNDER_REVIEW = 12;

/** What the agents made, without their working notes; then the overview. */
export function underReview(documents: DocumentRef[]): { work: DocumentRef[]; all: DocumentRef[] } {
  const work = documents.filter(({ title }) => !title.startsWith("_") && title !== JOURNAL && title !== TICKETS);
  const prose = (document: DocumentRef) => Number(document.file.endsWith(".md"));
  const shown = work.toSorted((a, b) => prose(b) - prose(a)).slice(0, MAX_UNDER_REVIEW);
  return { work: shown, all: [...shown, ...documents.filter(({ title }) => title === OVERVIEW)] };
}
