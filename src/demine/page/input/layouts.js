/** Shortcuts on keyboards for other alphabets. */

/** What these keys type on a US keyboard, alone and with Shift. @type {Record<string, string | undefined>} */
const PUNCTUATION = {
  BracketLeft: "[{",
  BracketRight: "]}",
  Comma: ",<",
  Period: ".>",
  Slash: "/?",
  Semicolon: ";:",
  Quote: `'"`,
  Backquote: "`~",
  Backslash: "\\|",
};

/** Letters, vowel signs and digits of any script but Latin, and Arabic's question mark. */
const NOT_LATIN = /(?![\p{Script=Latin}0-9])[\p{L}\p{M}\p{Nd}؟]/u;

/**
 * The key in lower case. One that types in another alphabet stands for the key in its place on a US keyboard,
 * whose letter is usually printed on it too. Latin layouts, such as AZERTY and Dvorak, go by what they type.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key = "", code, shiftKey }) {
  // Hebrew has an apostrophe where W is.
  if (!NOT_LATIN.test(key) && !(code === "KeyW" && key === "'")) return key.toLowerCase();
  const place = code.match(/^(?:Key|Digit|Numpad)(.)$/)?.[1] ?? PUNCTUATION[code]?.[Number(shiftKey)];
  return (place ?? key).toLowerCase();
}
