import { isIP } from "node:net";
import { hostname } from "node:os";
import { Failure } from "../model/failure";

export type Addresses = { host: string; publicUrl: URL | null };

const WILDCARDS = ["0.0.0.0", "::"];

/** A page on another site can point a name of its own at this server, but not an IP address or a name of ours. */
export function checkHost(header: string | undefined, { host, publicUrl }: Addresses): URL {
  const url = /^[\w.:[\]-]+$/.test(header ?? "") && URL.canParse(`http://${header}`) && new URL(`http://${header}`);
  const own = WILDCARDS.includes(host) ? [hostname(), `${hostname()}.local`] : [host];
  const names = ["localhost", ...own, publicUrl?.hostname].map((name) => name?.toLowerCase());
  if (url && (names.includes(url.hostname) || isIP(url.hostname.replace(/^\[|\]$/g, "")))) return url;
  throw new Failure("forbidden", "This server does not answer to that name. Start it with --public-url to add one.");
}

/** A browser sends the cookie with any site's request, so a write that relies on it must come from our own pages. */
export function checkOrigin(request: Request, { publicUrl }: Addresses): void {
  if (request.method === "GET" || request.method === "HEAD") return;
  const origin = request.headers.get("origin");
  if (
    origin === null &&
    (/^Bearer /i.test(request.headers.get("authorization") ?? "") || !request.headers.has("cookie"))
  )
    return;
  if (origin !== null && [new URL(request.url).origin, publicUrl?.origin].includes(origin)) return;
  throw new Failure("forbidden", "A write must come from Missiondeck's own pages. Behind a proxy, set --public-url.");
}

export const SECURITY_HEADERS = {
  "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
  "x-frame-options": "DENY",
  "x-content-type-options": "nosniff",
  "referrer-policy": "same-origin",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
};

/** Only scripts that carry the nonce run, and nothing is loaded from another origin. */
export const pagePolicy = (nonce: string, development: boolean): string =>
  [
    "default-src 'self'",
    `script-src 'self' 'nonce-${nonce}'${development ? " 'unsafe-eval'" : ""}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
