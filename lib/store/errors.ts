import { messageOf } from "../model/failure";
import { codeOf } from "../workspace/system-error";

// Prisma's, PostgreSQL's (connection and shutdown classes) and the system's ways of saying it.
const CODES =
  /^(P10(01|02|08|17)|P2024|P2028|08...|57P0.|E(CONNREFUSED|CONNRESET|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NETDOWN|NOTFOUND|AI_AGAIN))$/;
const WORDS =
  /connection (terminated|error)|terminating connection|database system is|can't reach database|DatabaseNotReachable|timeout exceeded when trying to connect|57P0\d/i;

/** Whether a query failed because the database cannot be reached now, and not through a fault of ours. */
export const isStoreDown = (error: unknown): boolean => CODES.test(codeOf(error) ?? "") || WORDS.test(messageOf(error));
