import { catalogue, isolate, n, t, tCode } from "../i18n";
import { setup } from "../shared/setup";
import type { Option, Rules, Value } from "../shared/types";
import { houseRules, inFull, sameRules } from "./houseRules";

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

export function rulesName(rules: Rules, ownName?: string): string {
  if (ownName) return isolate(ownName);
  const preset = nearestPreset(rules);
  const name = tCode("preset", preset);
  return differences(rules, preset).length ? t("rules.changed", { preset: name }) : name;
}

export function currentRulesName(): string {
  const { current, saved } = houseRules.get();
  const kept = saved.find(({ name }) => name === current.name);
  const name = kept ? isolate(kept.name) : tCode("preset", current.preset);
  const unchanged = kept ? sameRules(kept, current) : !differences(inFull(current), current.preset).length;
  return unchanged ? name : t("rules.changed", { preset: name });
}
