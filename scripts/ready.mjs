// Makes a checkout ready to run. It needs only Node, since it comes before the first install.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** @typedef {{ doing: string, from: string[], into: string, command: string[] }} Step */

const LOCK = "package-lock.json";

/** @param {string} part */
const building = (part) => [join("scripts", "build.mjs"), part];

/** @type {Step[]} */
const BUILD = [
  {
    doing: "Generating the database clients",
    from: [LOCK, "prisma/schema.prisma"],
    into: "lib/store/generated",
    command: building("store"),
  },
  {
    doing: "Building the command",
    from: [LOCK, "package.json", "prisma", "lib", "scripts/build.mjs"],
    into: "dist",
    command: building("cli"),
  },
  {
    doing: "Building the pages",
    from: [LOCK, "next.config.ts", "postcss.config.mjs", "app", "components", "lib/model"],
    into: ".next",
    command: building("pages"),
  },
];

export function install() {
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error("Run this through npm: `npm start` or `npm test`.");
  const command = [npm, "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  take({ doing: "Installing dependencies", from: [LOCK], into: "node_modules", command });
}

export function build() {
  for (const step of BUILD) take(step);
}

/**
 * Skips a step whose inputs are as they were when it last ran. Its output goes to standard error, which leaves
 * standard output to the command.
 * @param {Step} step
 */
function take({ doing, from, into, command }) {
  const stamp = join(ROOT, into, ".made-from");
  const inputs = hashOf(from);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === inputs) return;
  console.error(`${doing}…`);
  const env = { ...process.env, CHECKPOINT_DISABLE: "1", NEXT_TELEMETRY_DISABLED: "1" };
  const { status } = spawnSync(process.execPath, command, { cwd: ROOT, env, stdio: ["ignore", 2, 2] });
  if (status !== 0) {
    console.error(`${doing} failed; the cause is above.`);
    process.exit(1);
  }
  writeFileSync(stamp, inputs);
}

/** @param {string[]} paths */
function hashOf(paths) {
  const hash = createHash("sha256");
  const files = paths.flatMap((path) =>
    statSync(join(ROOT, path)).isFile()
      ? [path]
      : readdirSync(join(ROOT, path), { recursive: true, encoding: "utf8" }).map((file) => join(path, file)),
  );
  for (const file of files.filter((path) => !/\.test\.tsx?$/.test(path)).sort()) {
    if (statSync(join(ROOT, file)).isFile()) hash.update(file).update(readFileSync(join(ROOT, file)));
  }
  return hash.digest("hex");
}
