import { Fragment, type ReactNode } from "react";

/** The text, with each match of the pattern's one group passed through `mark`. */
export function marked(text: string, pattern: RegExp, mark: (match: string) => ReactNode): ReactNode {
  const parts = text.split(pattern);
  if (parts.length === 1) return text;
  // biome-ignore lint/suspicious/noArrayIndexKey: the parts of one text never move
  return parts.map((part, index) => (index % 2 ? <Fragment key={index}>{mark(part)}</Fragment> : part));
}

const Source = ({ children }: { children: ReactNode }): ReactNode => (
  <pre className="wrap-anywhere whitespace-pre-wrap font-mono text-xs leading-5">{children}</pre>
);

export const PlainText = ({ text }: { text: string }): ReactNode => <Source>{text}</Source>;

const JSON_STRING = /("(?:[^"\\\n]|\\.){0,2000}"(?:\s*:)?)/;

/** Text that its author laid out stays as it is, and so does text that is not JSON after all. */
function indented(text: string): string {
  try {
    return text.trim().includes("\n") ? text : JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    return text;
  }
}

export const JsonText = ({ text }: { text: string }): ReactNode => (
  <Source>
    {marked(indented(text), JSON_STRING, (string) => (
      <span className={string.endsWith(":") ? "text-accent" : "text-success"}>{string}</span>
    ))}
  </Source>
);

// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes start with one
const TERMINAL_CODE = /\u001b\[[\d;]*[A-Za-z]/g;
const LOG_MARK = /(\b(?:error|fatal|failed|warn(?:ing)?)\b|\d{4}-\d\d-\d\d[T ][\d:.]+Z?)/i;

const logTone = (mark: string): string =>
  /^\d/.test(mark) ? "text-faint" : /^w/i.test(mark) ? "font-semibold text-warning" : "font-semibold text-danger";

export const LogText = ({ text }: { text: string }): ReactNode => (
  <Source>
    {marked(text.replace(TERMINAL_CODE, ""), LOG_MARK, (mark) => (
      <span className={logTone(mark)}>{mark}</span>
    ))}
  </Source>
);
