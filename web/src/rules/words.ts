import { catalogue, isolate, n, t, tCode } from "../i18n";
import { setup } from "../shared/setup";
import type { Option, Rules, Value } from "../shared/types";
import { type HouseRules, houseRules, isEdited, sameRules } from "./houseRules";

export function optionLabel(option: Option): string {
  return catalogue().options?.[option.name] ?? option.label;
}

export function optionHelp(option: Option): string {
  return catalogue().options?.[`${option.name}.help`] ?? option.help;
}

export function valueName(option: Option, value: Value | undefined): string {
  if (typeof value === "boolean") return t(value ? "common.yes" : "common.no");
  const named = catalogue().page[`value.${option.name}.${value}`];
  // A value with no translation is made of digits, such as 3-2-3. These marks keep it from being reversed in Persian.
  return named ?? `\u202d${String(value).replace(/\d+/g, (digits) => n(Number(digits)))}\u202c`;
}

export function groups(): [string, Option[]][] {
  const names = [...new Set(setup.options.map((option) => option.group))];
  return names.map((name) => [name, setup.options.filter((option) => option.group === name)]);
}

export function differences(rules: Rules, preset: string): Option[] {
  return setup.options.filter(({ name }) => rules[name] !== setup.presets[preset]?.[name]);
}

/** The preset that differs least from these rules. A table stores every option but no preset's name. */
export function nearestPreset(rules: Rules): string {
  const distance = (preset: string) => differences(rules, preset).length;
  return Object.keys(setup.presets).reduce((best, preset) => (distance(preset) < distance(best) ? preset : best));
}

/** `ownName` is what a table's host calls them. Failing that, house rules go by any name that they are saved under. */
export function rulesName(rules: Rules, ownName?: string | null): string {
  if (ownName) return isolate(ownName);
  const preset = nearestPreset(rules);
  const name = tCode("preset", preset);
  if (!differences(rules, preset).length) return name;
  const kept = houseRules.get().saved.find((each) => sameRules(each, { name: "", preset, options: rules }));
  return kept ? isolate(kept.name) : t("rules.changed", { preset: name });
}

/** One line about the rules. A preset's own line is true only while nothing differs from it. */
export function rulesSummary(rules: Rules, preset: string): string {
  if (!differences(rules, preset).length) return tCode("preset", `${preset}.help`);
  return t("rules.own_summary", { target: Number(rules.target) });
}

export function houseRulesName(rules: HouseRules): string {
  const kept = houseRules.get().saved.find(({ name }) => name === rules.name);
  const name = kept ? isolate(kept.name) : tCode("preset", rules.preset);
  return isEdited(rules) ? t("rules.changed", { preset: name }) : name;
}

export function currentRulesName(): string {
  return houseRulesName(houseRules.get().current);
}
