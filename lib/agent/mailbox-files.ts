import type { Files } from "../formats/files";
import { diskFiles } from "../workspace/disk-files";
import { trackedMailboxFiles } from "../workspace/mailbox/tracked";
import { describeProject } from "../workspace/project";

/** The project's files as they are now, less the mailbox files that git tracks. It loads no format. */
export const mailboxFiles = async (root: string): Promise<Files> =>
  diskFiles({ root, ignored: await trackedMailboxFiles(describeProject(root)) });
