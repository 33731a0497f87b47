/** Relative to the project. */
export const MAILBOX = ".missiondeck";
export const VERDICTS_FOLDER = `${MAILBOX}/verdicts`;
