import { catalogue, isolate, n, t, tCode } from "../i18n";
import { setup } from "../shared/setup";
import type { Option, Rules, Value } from "../shared/types";
import { differing, meaning } from "./effects";
import { type Game, gameOf, presetsOf } from "./games";
import { type HouseRules, houseRules, isEdited, sameRules } from "./houseRules";

/** A game's own words for a text that speaks of the other game, such as of a bid where there is none. */
export function reworded(rules: Rules | undefined, key: string): string | undefined {
  return rules && catalogue().page[`in_${gameOf(rules)}.${key}`];
}

export function gameName(game: Game): string {
  return t(`value.game.${game}`);
}

export function groupName(group: string, rules: Rules): string {
  return reworded(rules, `group.${group}`) ?? tCode("group", group);
}

export function optionLabel(option: Option, rules?: Rules): string {
  return reworded(rules, option.name) ?? catalogue().options?.[option.name] ?? option.label;
}

export function optionHelp(option: Option, rules?: Rules): string {
  const key = `${option.name}.help`;
  return reworded(rules, key) ?? catalogue().options?.[key] ?? option.help;
}

/** Given the rules, it names what the value means under them. */
export function valueName(option: Option, value: Value | undefined, rules?: Rules): string {
  if (typeof value === "boolean") return t(value ? "common.yes" : "common.no");
  if (option.name === "deals" && value === 0) return t("rules.ends_at_total");
  const meant = rules ? meaning(option, rules, value) : value;
  const key = `value.${option.name}.${meant}`;
  const named = reworded(rules, key) ?? catalogue().page[key];
  // A value with no translation is made of digits, such as 3-2-3. These marks keep it from being reversed in Persian.
  return named ?? `\u202d${String(meant).replace(/\d+/g, (digits) => n(Number(digits)))}\u202c`;
}

export function byGroup(options: Option[]): [string, Option[]][] {
  const names = [...new Set(options.map((option) => option.group))];
  return names.map((name) => [name, options.filter((option) => option.group === name)]);
}

/** The options in which these rules differ from a preset, leaving out those that have no effect. */
export function differences(rules: Rules, preset: string): Option[] {
  return differing(rules, setup.presets[preset] ?? {});
}

/** The game's preset that differs least from these rules. A table stores every option but no preset's name. */
export function nearestPreset(rules: Rules): string {
  const distance = (preset: string) => differences(rules, preset).length;
  return presetsOf(gameOf(rules)).reduce((best, preset) => (distance(preset) < distance(best) ? preset : best));
}

/** The name that somebody gave these rules: a table's host, or this browser's player when saving house rules. */
function givenName(rules: Rules, ownName?: string | null): string | undefined {
  const preset = nearestPreset(rules);
  if (ownName || !differences(rules, preset).length) return ownName || undefined;
  return houseRules.get().saved.find((each) => sameRules(each, { name: "", preset, options: rules }))?.name;
}

/** `ownName` is what a table's host calls them. Failing that, house rules go by any name that they are saved under. */
export function rulesName(rules: Rules, ownName?: string | null): string {
  const given = givenName(rules, ownName);
  if (given) return isolate(given);
  const preset = nearestPreset(rules);
  const name = tCode("preset", preset);
  return differences(rules, preset).length ? t("rules.changed", { preset: name }) : name;
}

/** The rules' name after their game's, unless it is a preset's that names the game already. */
export function gameAndRulesName(rules: Rules, ownName?: string | null): string {
  const [game, name] = [gameName(gameOf(rules)), rulesName(rules, ownName)];
  return name.includes(game) && !givenName(rules, ownName) ? name : game + t("common.separator") + name;
}

/** A concours or the deals of the day set a match's length, so that alone does not make a preset "changed". */
export function playedRulesName(rules: Rules): string {
  const preset = nearestPreset(rules);
  const { deals = 0, target = 0 } = setup.presets[preset] ?? {};
  const atUsualLength = { ...rules, deals, target };
  return gameAndRulesName(differences(atUsualLength, preset).length ? rules : atUsualLength);
}

/** How long a match is, to end a sentence: "to 2000" or "12 deals". */
export function matchLength({ deals, target }: Rules): string {
  return deals ? t("rules.in_deals", { count: Number(deals) }) : t("rules.to_target", { target: Number(target) });
}

/** One line about the rules. A preset's own line is true only while nothing differs from it. */
export function rulesSummary(rules: Rules, preset: string): string {
  if (!differences(rules, preset).length) return tCode("preset", `${preset}.help`);
  return t("rules.own_summary", { length: matchLength(rules) });
}

export function houseRulesName(rules: HouseRules): string {
  const kept = houseRules.get().saved.find(({ name }) => name === rules.name);
  const name = kept ? isolate(kept.name) : tCode("preset", rules.preset);
  return isEdited(rules) ? t("rules.changed", { preset: name }) : name;
}

export function currentRulesName(): string {
  return houseRulesName(houseRules.get().current);
}
