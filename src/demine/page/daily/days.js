/** Days are UTC's, and are written as `2027-03-01`. Nothing here depends on the device's time zone. */

const DAY_MS = 86_400_000;

/** @param {Intl.DateTimeFormatOptions} parts @returns {(day: string) => string} */
function wording(parts) {
  const format = new Intl.DateTimeFormat("en-GB", { ...parts, timeZone: "UTC" });
  return (day) => format.format(new Date(day));
}

export const dayName = wording({ day: "numeric", month: "long", year: "numeric" });
export const monthName = wording({ month: "long", year: "numeric" });
export const weekdayName = wording({ weekday: "long" });

/** @param {string} day @param {number} count */
export const daysAfter = (day, count) =>
  new Date(Date.parse(day) + count * DAY_MS).toISOString().slice(0, 10);

/** @param {string} day */
export const firstOfMonth = (day) => `${day.slice(0, 8)}01`;

/** From 0 for a Monday. @param {string} day */
export const weekday = (day) => (new Date(day).getUTCDay() + 6) % 7;
