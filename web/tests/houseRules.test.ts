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

test("each game keeps its own rules and its own edits set aside, through a reload", async () => {
  const before = await import("../src/rules/houseRules");
  const inTwelve = { ...preset("belote"), options: { deals: 12 } };
  before.choose(TO_500);
  before.switchTo(preset("contree"));
  before.chooseGame("belote");
  expect([before.lastRules(), before.houseRules.get().setAside]).toEqual([preset("belote"), undefined]);
  before.choose(inTwelve);
  await loadPage();
  const { chooseGame, houseRules, lastGame, lastRules, switchTo } = await import("../src/rules/houseRules");
  expect([lastGame(), lastRules(), lastRules("coinche")]).toEqual(["belote", inTwelve, preset("contree")]);
  chooseGame("coinche");
  expect(houseRules.get()).toMatchObject({ current: preset("contree"), setAside: TO_500 });
  switchTo(preset("belote-annonces"));
  expect(houseRules.get()).toMatchObject({ current: preset("belote-annonces"), setAside: inTwelve });
  expect(lastRules("coinche")).toEqual(preset("contree"));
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
