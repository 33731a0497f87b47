import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes, "utf-8");

/** Formats see one kind of line end; the file's own are put back when it is written. */
export const withPlainLineEnds = (text: string): string => text.replace(/\r\n?/g, "\n");
