import { deflateRawSync, inflateRawSync } from "node:zlib";

/** For a plain column: SQLite cuts text at a NUL, and PostgreSQL refuses it and half a surrogate pair. */
export const storable = (text: string): string => text.toWellFormed().replaceAll("\0", "\uFFFD");

const WILDCARD_STAND_INS: Record<string, string> = { "%": "％", _: "＿", "\\": "＼" };

/** For both sides of `contains`, which ignores case on SQLite only and takes these three characters as a pattern. */
export const searchWords = (text: string): string =>
  text
    .normalize()
    .toLowerCase()
    .replace(/[%_\\]/g, (character) => WILDCARD_STAND_INS[character] ?? character);

const WORTH_COMPRESSING = 2048;

/** Any text, exactly: a JSON string when it is short, else that string deflated and in base64. */
export function pack(text: string): string {
  const json = JSON.stringify(text);
  return json.length < WORTH_COMPRESSING ? json : deflateRawSync(json, { level: 3 }).toString("base64");
}

export const unpack = (packed: string): string =>
  JSON.parse(packed.startsWith('"') ? packed : inflateRawSync(Buffer.from(packed, "base64")).toString());
