import { hash } from "node:crypto";

export const hashText = (text: string | Uint8Array): string => hash("sha256", text).slice(0, 32);

export const hashValue = (value: unknown): string => hashText(JSON.stringify(value));
