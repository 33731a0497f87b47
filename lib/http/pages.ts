import { randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Failure } from "../model/failure";
import { packageRoot } from "../workspace/package-root";
import { pagePolicy } from "./guard";

export type Pages = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const development = process.env.MISSIONDECK_DEV === "1";

/** Next is loaded for the first page, so a server that only answers programs starts sooner and stays smaller. */
export function createPages(httpServer: Server): Pages {
  let loading: Promise<Pages> | undefined;
  return async (request, response) => {
    loading ??= loadNext(httpServer);
    const policy = pagePolicy(randomBytes(16).toString("base64"), development);
    // Next finds the nonce for its scripts in the request's header.
    request.headers["content-security-policy"] = policy;
    response.setHeader("content-security-policy", policy);
    await (await loading)(request, response);
  };
}

async function loadNext(httpServer: Server): Promise<Pages> {
  const dir = packageRoot();
  Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: "1", NODE_ENV: development ? "development" : "production" });
  if (!development) {
    const built = join(dir, process.env.MISSIONDECK_NEXT_DIR ?? ".next", "required-server-files.json");
    if (!existsSync(built)) throw new Failure("unavailable", "The pages are not built. Run `npm run build`.");
    // With the build's own configuration at hand, Next does not compile next.config.ts, which an install lacks.
    process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify(JSON.parse(readFileSync(built, "utf8")).config);
  }
  const next: typeof import("next").default = createRequire(join(dir, "package.json"))("next");
  const app = next({ dev: development, dir, httpServer, quiet: !development });
  await app.prepare();
  return app.getRequestHandler();
}
