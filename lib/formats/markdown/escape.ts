const MARKS = /[\\`*|]|~(?=~)|(?<=~)~|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=\])\(/gu;

/**
 * A person's text for use within a line or a table cell. It makes no row, heading, comment or tag, and no bold field,
 * which some frameworks match anywhere in a line. `plainText` gives the text back, on one line.
 */
export const inlineText = (text: string): string =>
  text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/\p{Cs}/gu, "\uFFFD")
    .trim()
    .replace(MARKS, "\\$&")
    .replace(/&(?=\w{2,4};)/g, "&amp;")
    .replace(/<(?=[a-z/!?])/gi, "&lt;")
    .replaceAll("-->", "--&gt;");

/** `inlineText` for text that starts a line or a bullet, where it could also make a checkbox, a list or a field. */
export const leadingText = (text: string): string =>
  inlineText(text)
    .replace(/^[#>[+=-]/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2")
    .replace(/^([^:：]{1,80})[:：]/, "$1\\:");

/** A person's text as a YAML value on one line. */
export const yamlText = (text: string): string =>
  JSON.stringify(text).replace(
    /[\u007f-\u009f\u2028\u2029\ufeff<*]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
