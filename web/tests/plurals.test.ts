import { expect, test } from "vitest";
import "./support/browser";

async function reading(language: string) {
  (await import("../src/shared/settings")).settings.update({ language });
  return { ...(await import("../src/i18n")), ...(await import("../src/i18n/words")) };
}

test.each([
  ["en", ["0 points better", "1 point better", "2 points better", "1000000 points better"]],
  ["fr", ["0 point de mieux", "1 point de mieux", "2 points de mieux", "1000000 points de mieux"]],
  ["fa", ["۰ امتیاز بهتر", "۱ امتیاز بهتر", "۲ امتیاز بهتر", "۱۰۰۰۰۰۰ امتیاز بهتر"]],
])("in %s a noun agrees with its number", async (language, texts) => {
  const { t } = await reading(language);
  expect([0, 1, 2, 1_000_000].map((points) => t("retry.better", { points }))).toEqual(texts);
});

test("so does one in a translated refusal", async () => {
  const { refusal } = await reading("fr");
  expect([1, 300].map((limit) => refusal("sheet_full", { limit }))).toEqual([
    "Une feuille compte au plus 1 donne",
    "Une feuille compte au plus 300 donnes",
  ]);
});
