import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeText, withPlainLineEnds } from "../text";
import { encodeLike } from "./encode-like";

test.each([
  ["CRLF", "a\r\nb\r\n", "a\nx\nb\n", "a\r\nx\r\nb\r\n"],
  ["CR", "a\rb", "a\nb\nc", "a\rb\rc"],
  ["a byte-order mark", "\uFEFFa\n", "b\n", "\uFEFFb\n"],
  ["no line end at all", "a", "a\nb\n", "a\nb\n"],
  ["mixed ends, around a new line", "a\r\nb\nc\r\n", "a\nb\nx\nc\n", "a\r\nb\nx\nc\r\n"],
  ["mixed ends, on changed lines", "a\nb\r\nc\nd\n", "a\nB\nC\nd\n", "a\nB\r\nC\nd\n"],
  ["mixed ends, around a removed line", "a\r\nb\r\nc\n", "a\nc\n", "a\r\nc\n"],
  ["mixed ends, after an unended last line", "a\nb\r\nc", "a\nb\nc\nd", "a\nb\r\nc\r\nd"],
])("keeps %s", (_, old, text, expected) => {
  expect(encodeLike(Buffer.from(old), text).toString()).toBe(expected);
});

test("any text reads back as it was given, and unchanged text keeps every byte", () => {
  const texts = fc.string({ unit: fc.constantFrom("a", "é", "\n", "\r", "\r\n"), maxLength: 30 });
  const property = fc.property(texts, texts.map(withPlainLineEnds), (old, text) => {
    expect(withPlainLineEnds(decodeText(encodeLike(Buffer.from(old), text)))).toBe(text);
    expect(encodeLike(Buffer.from(old), withPlainLineEnds(old)).toString()).toBe(old);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
