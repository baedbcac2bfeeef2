import { expect, test, vi } from "vitest";
import "./support/browser";

test.each([
  ["fr", "2027-03-01", "1er mars"],
  ["fr", "2027-03-21", "21 mars"],
  ["en", "2027-03-01", "March 1"],
])("in %s the day %s is called %s", async (language, day, name) => {
  (await import("../src/shared/settings")).settings.update({ language });
  expect((await import("../src/daily/attempts")).dayName(day)).toBe(name);
});

test("a date has its year only if the reader's calendar has turned since", async () => {
  const [{ settings }, { dayOf, fullDayOf }] = [
    await import("../src/shared/settings"),
    await import("../src/i18n/dates"),
  ];
  const december = Date.parse("2026-12-15T12:00Z") / 1000;
  vi.setSystemTime("2027-01-15T12:00Z");
  settings.update({ language: "fr" });
  expect(dayOf(december)).toBe("15 déc. 2026");
  expect(fullDayOf(december)).toBe("15 décembre 2026");
  settings.update({ language: "fa" });
  expect(dayOf(december)).toBe("۲۴ آذر");
  vi.useRealTimers();
});
