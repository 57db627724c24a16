/** Percentages in words, rounded as the commands and the terminal round them. */

/** Python sends a tie to the even digit, which `toFixed` does not. @param {Intl.NumberFormatOptions} digits */
function rounding(digits) {
  const format = new Intl.NumberFormat("en", { ...digits, roundingMode: "halfEven" });
  // Given as text, the number keeps its exact value, so that only a true tie is one.
  return (/** @type {number} */ share) =>
    `${format.format(/** @type {`${number}`} */ ((100 * share).toFixed(80)))}%`;
}

const threeFigures = rounding({ maximumSignificantDigits: 3 });

/** A rate that is measured, such as efficiency, to one decimal place. */
export const rate = rounding({ minimumFractionDigits: 1, maximumFractionDigits: 1 });

/**
 * A chance or an accuracy, which rounding never turns into none or all.
 * @param {number} share @param {boolean} [exact]
 */
export function chance(share, exact = true) {
  if (share > 0 && share < 1e-4) return exact ? "under 0.01%" : "~0.01%";
  if (share >= 0.9995 && share < 1) return exact ? "over 99.9%" : "~99.9%";
  return `${exact ? "" : "~"}${threeFigures(share)}`;
}
