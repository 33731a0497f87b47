import { z } from "zod";

/** Where a fact was read: `file` is relative to the project, with forward slashes; lines start at 1. */
export const sourceSchema = z.object({ file: z.string(), line: z.number().int().optional() });
export type Source = z.infer<typeof sourceSchema>;

/** An instant as `Date.prototype.toISOString` writes it, so that instants sort as text. */
export const instantSchema = z.string();

export const diagnosticSchema = z.object({
  level: z.enum(["info", "warning", "error"]),
  code: z.string(),
  message: z.string(),
  source: sourceSchema,
});
export type Diagnostic = z.infer<typeof diagnosticSchema>;
