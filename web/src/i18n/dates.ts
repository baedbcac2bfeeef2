import { language } from ".";

const DAY = { day: "numeric", month: "short" } as const;

/** The server's times are in seconds. The year is left out while it is this one. */
export function dayOf(time: number, more: Intl.DateTimeFormatOptions = {}): string {
  const date = new Date(1000 * time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleString(language(), { ...DAY, year, ...more });
}

export function momentOf(time: number): string {
  return dayOf(time, { hour: "numeric", minute: "2-digit" });
}
