import { expect, test } from "vitest";
import { loadPage } from "./support/browser";

const TO_500 = { name: "", preset: "standard", options: { target: 500 } };
const preset = (name: string) => ({ name: "", preset: name, options: {} });

test("edited rules outlast any number of presets and a reload", async () => {
  const before = await import("../src/rules/houseRules");
  before.switchTo(preset("annonces"));
  expect(before.houseRules.get().setAside).toBeUndefined();
  before.choose(TO_500);
  before.switchTo(preset("contree"));
  before.switchTo(preset("sa-ta"));
  await loadPage();
  const { bringBack, houseRules } = await import("../src/rules/houseRules");
  bringBack();
  expect(houseRules.get()).toEqual({ current: TO_500, saved: [] });
});

test("an import sets edited rules aside, and keeping them under a name does not", async () => {
  const { choose, houseRules, keep } = await import("../src/rules/houseRules");
  choose(TO_500);
  keep({ ...TO_500, name: "Chez Mamie" });
  expect(houseRules.get().setAside).toBeUndefined();
  const edited = { ...TO_500, name: "Chez Mamie", options: { target: 700 } };
  choose(edited);
  keep({ ...preset("contree"), name: "Imported" });
  expect(houseRules.get().setAside).toEqual(edited);
});

test("changed rules are never described as their preset", async () => {
  const { choose, inFull, keep, keptName } = await import("../src/rules/houseRules");
  const { rulesName, rulesSummary } = await import("../src/rules/words");
  const rules = inFull(TO_500);
  expect([rulesName(rules), rulesSummary(rules, "standard")]).toEqual(["Standard, changed", "House rules, to 500."]);
  keep({ ...TO_500, name: "Chez Mamie" });
  expect([keptName(), rulesName(rules)]).toEqual(["Chez Mamie", expect.stringContaining("Chez Mamie")]);
  choose({ ...TO_500, name: "Chez Mamie", options: { target: 700 } });
  expect(keptName()).toBeUndefined();
});
