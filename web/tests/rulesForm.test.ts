import { expect, test } from "vitest";
import type { Option, Rules } from "../src/shared/types";
import { storage } from "./support/browser";

const names = (options: Option[]) => options.map(({ name }) => name);

async function rulesOf(preset: string, options: Rules = {}): Promise<Rules> {
  return (await import("../src/rules/houseRules")).inFull({ name: "", preset, options });
}

async function speak(language: string): Promise<void> {
  (await import("../src/shared/settings")).settings.update({ language });
}

test.each<[string, string, Rules, Rules]>([
  ["generale_points", "standard", {}, { generale: true }],
  ["round_five", "belote", {}, { rounding: true, scoring: "bid" }],
  ["target", "belote", { deals: 12 }, {}],
  ["win_needs_trick", "standard", { deals: 12 }, {}],
  ["litige", "standard", {}, { game: "belote" }],
  ["generale_points", "belote", { generale: true }, { generale: true, game: "coinche" }],
  ["packets", "standard", { two_stage: true }, { two_stage: true, game: "belote" }],
  ["no_trumps_carres", "annonces", {}, { no_trumps: true }],
])("%s under %s is hidden by %j and shown by %j", async (name, preset, hiding, showing) => {
  const { optionsWithEffect } = await import("../src/rules/effects");
  expect(names(optionsWithEffect(await rulesOf(preset, hiding)))).not.toContain(name);
  expect(names(optionsWithEffect(await rulesOf(preset, showing)))).toContain(name);
});

test("names, summaries and links ignore what has no effect", async () => {
  const { differences, rulesName, rulesSummary, valueName } = await import("../src/rules/words");
  const { spellRules } = await import("../src/learn/address");
  const { optionNamed } = await import("../src/rules/effects");
  const idle = await rulesOf("belote", { packets: "4-4", generale: true, round_five: "down", max_bid: 160 });
  expect([rulesName(idle), spellRules(idle)]).toEqual(["Classic Belote", "belote"]);
  expect(rulesSummary(idle, "belote")).toContain("To 1000");
  expect(valueName(optionNamed("packets"), "4-4", idle)).toBe("3 then 2");
  const twelve = await rulesOf("belote", { deals: 12, target: 500, packets: "2-3-3" });
  expect(names(differences(twelve, "belote"))).toEqual(["packets", "deals"]);
  expect(rulesSummary(twelve, "belote")).toBe("House rules, 12 deals.");
});

test("rules are named after a preset of their own game, and a list names the game once", async () => {
  const { gameAndRulesName } = await import("../src/rules/words");
  expect(gameAndRulesName(await rulesOf("standard", { game: "belote" }))).toBe("Classic Belote, changed");
  expect(gameAndRulesName(await rulesOf("contree"))).toBe("Coinche · Contrée");
  expect(gameAndRulesName(await rulesOf("belote"), "Belote du jeudi")).toBe("Belote · \u2068Belote du jeudi\u2069");
});

test.each([
  ["en", /auction|\bbid|contract|coinche/i],
  ["fr", /enchère|demandé|contrat|coinche/i],
  ["fa", /خواندن|خوانده|تعهد|کوانش/],
])("in %s, nothing that Belote shows speaks of an auction", async (language, auction) => {
  await speak(language);
  const { optionsWithEffect } = await import("../src/rules/effects");
  const { fieldTexts } = await import("../src/rules/questions");
  const { groupName, optionHelp, optionLabel } = await import("../src/rules/words");
  const rules = await rulesOf("belote-annonces", { no_trumps: true, all_trumps: true, rounding: true });
  const texts = optionsWithEffect(rules)
    .filter(({ name }) => name !== "game")
    .flatMap((option) => [
      groupName(option.group, rules),
      optionLabel(option, rules),
      optionHelp(option, rules),
      ...Object.values(fieldTexts(option, rules)),
    ]);
  expect(texts.length).toBeGreaterThan(100);
  expect(texts.filter((text) => auction.test(text ?? ""))).toEqual([]);
});

test("each game's first options are asked as questions", async () => {
  const { askedFirst, fieldTexts } = await import("../src/rules/questions");
  for (const preset of ["standard", "belote"]) {
    const rules = await rulesOf(preset);
    const labels = askedFirst(rules).map((option) => fieldTexts(option, rules).label);
    expect(labels.filter((label) => label.endsWith("?"))).toHaveLength(6);
  }
});

test.each([
  ["en", "GENERALE", "generale"],
  ["en", "round_five", "round_five"],
  ["en", " memory  clump ", "shuffle"],
  ["en", "dealer's choice", "shuffle"],
  ["fr", "hierarchie", "ranked_suits"],
  ["fr", "COEUR", "ranked_suits"],
  ["fr", "faut-il pisser", "undertrump"],
  ["fr", "sans pli", "swept_announcements"],
  ["fa", "بر زدن", "shuffle"],
  ["fa", "رتبهبندي", "ranked_suits"],
  ["fa", "85", "round_five"],
  ["fr", "۸۵", "round_five"],
  ["en", "(.*) bridge", undefined],
  ["fr", "memory", undefined],
])("in %s, a search for %j first finds %s", async (language, typed, name) => {
  await speak(language);
  const { findOptions } = await import("../src/rules/search");
  expect(findOptions(typed, await rulesOf("standard"))[0]?.name).toBe(name);
});

// What the first release kept after an edit and a tap on Keep: every option that it had.
const KEPT_BY_THE_RELEASE = {
  name: "Chez Mamie",
  preset: "contree",
  options: {
    shuffle: "always",
    packets: "3-2-3",
    two_stage: false,
    coinche: "open",
    max_bid: 160,
    capot_coinche: "no",
    no_trumps: false,
    all_trumps: false,
    all_trumps_values: "14-9-6-5-3-1",
    ranked_suits: false,
    generale: false,
    generale_points: 1000,
    generale_leads: true,
    undertrump: true,
    raise_over_partner: true,
    belote: "none",
    belote_forfeit: false,
    announcements: false,
    announcement_tie: "first",
    announce_beaten: true,
    extra_two: "at-80",
    must_outscore: false,
    scoring: "points-and-bid",
    coinche_doubles: "bid",
    coinched_takes_all: false,
    surcoinche_factor: 4,
    unbid_capot: "takers",
    failed_capot: 500,
    rounding: true,
    target: 1200,
    tie: "last-deal",
  },
};

test("rules that were kept before Belote existed load whole, as Coinche", async () => {
  storage.set("coinche.rules", JSON.stringify({ current: KEPT_BY_THE_RELEASE, saved: [KEPT_BY_THE_RELEASE] }));
  const { chooseGame, inFull, keptName, lastGame, lastRules, savedFor } = await import("../src/rules/houseRules");
  const { differences, gameAndRulesName } = await import("../src/rules/words");
  expect([lastGame(), savedFor("coinche"), savedFor("belote")]).toEqual(["coinche", [KEPT_BY_THE_RELEASE], []]);
  chooseGame("belote");
  chooseGame("coinche");
  expect([keptName(), inFull(lastRules())]).toEqual(["Chez Mamie", await rulesOf("contree", { target: 1200 })]);
  // A sheet's unsent work holds such options with no preset to fill them in.
  expect(names(differences(KEPT_BY_THE_RELEASE.options, "contree"))).toEqual(["target"]);
  expect(gameAndRulesName(KEPT_BY_THE_RELEASE.options)).toBe("Coinche · \u2068Chez Mamie\u2069");
});
