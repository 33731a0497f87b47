import type { Source } from "../../model/source";
import type { Context, Edit } from "../format";
import { sibling } from "../paths";
import { textToEdit } from "../text-to-edit";
import { readInstant } from "../values/dates";

export type LogLine = { at: string; phase: string; response: string; feedback: string; source: Source };

const LINE = /^(.{0,60}?)\sPhase:\s?\[?(.{1,100}?)\]?\sResponse:\s?\[?(\w+)\]?(?:\sFeedback:(.*))?$/i;

const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

export const logFileOf = (path: string): string => sibling(path, "response_history.log");

/** The agent may overwrite this file or write prose into it, so lines of another shape are no fault. */
export function readLog({ files, path }: Context): LogLine[] {
  const file = logFileOf(path);
  return (files.read(file)?.text.split("\n") ?? []).flatMap((text, index) => {
    const [, time, phase = "", response = "", feedback = ""] = LINE.exec(text.trim()) ?? [];
    const at = readInstant(time);
    const source = { file, line: index + 1 };
    return at ? [{ at, phase, response: response.toLowerCase(), feedback: feedback.trim(), source }] : [];
  });
}

export function appendToLog({ files, path }: Context, line: Omit<LogLine, "source">): Edit {
  const file = logFileOf(path);
  const before = textToEdit(files, file);
  const time = /^\d{4}-/.test(before) ? line.at : `[${line.at}]`;
  const entry = `${time} Phase: ${oneLine(line.phase)} Response: ${line.response} Feedback: ${oneLine(line.feedback)}`;
  return { kind: "write", file, text: `${before}${before === "" || before.endsWith("\n") ? "" : "\n"}${entry}\n` };
}
