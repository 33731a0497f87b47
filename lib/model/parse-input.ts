import type { z } from "zod";
import { Failure, type FailureCode } from "./failure";

/** Parses what a user or program sent; the failure names each field that is wrong. */
export function parseInput<Output>(schema: z.ZodType<Output>, input: unknown, code: FailureCode = "invalid"): Output {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const causes = result.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  throw new Failure(code, causes.join("; "));
}
