/** Relative to the project. */
export const MAILBOX = ".missiondeck";
export const VERDICTS_FOLDER = `${MAILBOX}/verdicts`;
export const REQUESTS_FOLDER = `${MAILBOX}/requests`;
export const ACTIONS_FOLDER = `${MAILBOX}/actions`;
export const BACKUPS_FOLDER = `${MAILBOX}/backups`;
export const JOURNAL_FILE = `${MAILBOX}/journal.json`;
export const LEFTOVERS_FILE = `${MAILBOX}/leftovers.json`;
