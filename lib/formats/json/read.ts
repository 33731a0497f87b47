import type { Diagnostic } from "../../model/source";
import { BrokenFile, type Files, requireFile } from "../files";
import { Json } from "./json";
import { parseTree, type Tree } from "./tree";

const REMEMBERED_TREES = 8;
const REMEMBERED_LENGTH = 1024 * 1024;

/** The runs of a project share files, so a text that was just parsed is likely to be asked for again. */
const recent: { text: string; tree: Tree }[] = [];

function treeOf(text: string, file: string): Tree {
  const index = recent.findIndex((known) => known.text === text);
  const known = (index >= 0 && recent.splice(index, 1)[0]) || { text, tree: parseTree(text, file) };
  if (text.length <= REMEMBERED_LENGTH && recent.unshift(known) > REMEMBERED_TREES) recent.pop();
  return known.tree;
}

/** Throws `BrokenFile`. Repeated keys, and values that are skipped later, are added to `diagnostics`. */
export function parseJson(text: string, file: string, diagnostics: Diagnostic[] = []): Json {
  const { root, repeated } = treeOf(text, file);
  for (const { key, line } of repeated) {
    const message = `The key "${key}" is repeated; its last value is used.`;
    diagnostics.push({ level: "warning", code: "duplicate-key", message, source: { file, line } });
  }
  return new Json({ file, text, diagnostics }, root);
}

/** For a file that the run cannot do without: throws `BrokenFile` when it is missing or broken. */
export const requireJson = (files: Files, file: string, diagnostics: Diagnostic[] = []): Json =>
  parseJson(requireFile(files, file).text, file, diagnostics);

/** For a file that the run can do without. A missing one holds nothing; so does a broken one, with an error. */
export function optionalJson(files: Files, file: string, diagnostics: Diagnostic[] = []): Json {
  const found = files.read(file);
  try {
    if (found) return parseJson(found.text, file, diagnostics);
  } catch (error) {
    if (!(error instanceof BrokenFile)) throw error;
    diagnostics.push({ level: "error", code: error.code, message: error.message, source: error.source });
  }
  return new Json({ file, text: "", diagnostics }, undefined);
}
