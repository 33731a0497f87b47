import { createRequire } from "node:module";
import { dirname } from "node:path";

/** Missiondeck's own folder, from source and from the bundle alike. Nothing is ever written there. */
export const packageRoot = (): string => dirname(createRequire(import.meta.url).resolve("missiondeck/package.json"));
