/** Every way a request or command can be refused, with its HTTP status. */
export const FAILURE_STATUS = {
  "bad-request": 400,
  unauthorized: 401,
  forbidden: 403,
  "read-only": 403,
  "not-found": 404,
  "method-not-allowed": 405,
  conflict: 409,
  "too-large": 413,
  "unsupported-media-type": 415,
  invalid: 422,
  refused: 422,
  "write-failed": 500,
  internal: 500,
  unavailable: 503,
} as const;
export type FailureCode = keyof typeof FAILURE_STATUS;

/** An error whose message is written for the user: what happened, where, and what to do. */
export class Failure extends Error {
  override readonly name = "Failure";
  constructor(
    readonly code: FailureCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
