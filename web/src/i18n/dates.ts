import { language } from ".";

const DAY = { day: "numeric", month: "short" } as const;

/** French says "1er janvier", which browsers do not. */
export function written(date: Date, options: Intl.DateTimeFormatOptions): string {
  const parts = new Intl.DateTimeFormat(language(), options).formatToParts(date);
  return parts
    .map(({ type, value }) => (language() === "fr" && type === "day" && value === "1" ? "1er" : value))
    .join("");
}

/** In the reader's calendar, since the Persian year turns in March. */
function yearOf(date: Date): string {
  return written(date, { year: "numeric" });
}

/** The server's times are in seconds. The year is left out while it is this one. */
export function dayOf(time: number, more: Intl.DateTimeFormatOptions = {}): string {
  const date = new Date(1000 * time);
  const year = yearOf(date) === yearOf(new Date()) ? undefined : "numeric";
  return written(date, { ...DAY, year, ...more });
}

/** For the end of a sentence, where the full stop of a short month such as "janv." would be doubled. */
export function fullDayOf(time: number): string {
  return dayOf(time, { month: "long" });
}

export function momentOf(time: number): string {
  return dayOf(time, { hour: "numeric", minute: "2-digit" });
}
