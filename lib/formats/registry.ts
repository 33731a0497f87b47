import type { Format } from "./format";
import { gsd } from "./gsd/format";
import { humanInLoop } from "./human-in-loop/format";
import { ledger } from "./ledger/format";
import { longRun } from "./long-run/format";
import { request } from "./request/format";
import { softwareFactory } from "./software-factory/format";
import { stateMd } from "./state-md/format";
import { supabuilder } from "./supabuilder/format";

/** The first format that matches a path and accepts its content reads it, so the catch-all comes last. */
export const FORMATS: readonly Format[] = [
  softwareFactory,
  request,
  supabuilder,
  humanInLoop,
  longRun,
  ledger,
  gsd,
  stateMd,
];

export const formatsFor = (path: string): Format[] => FORMATS.filter((format) => format.matches(path));

export const formatNamed = (name: string): Format | undefined => FORMATS.find((format) => format.name === name);
