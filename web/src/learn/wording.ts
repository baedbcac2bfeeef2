// How a sentence is chosen for some rules: in the game's own words, and only about an option that has an effect.
import { fill, type Key, t, tCode } from "../i18n";
import { hasEffect, meaning, optionNamed } from "../rules/effects";
import { reworded, valueName } from "../rules/words";
import type { Params, Rules, Value } from "../shared/types";

type Said = string | false | undefined;

export const said = (...sentences: Said[]) => sentences.filter((sentence): sentence is string => Boolean(sentence));
export const joined = (...sentences: Said[]) => said(...sentences).join(" ");
export const when = (condition: unknown, key: Key, params: Params = {}): Said => Boolean(condition) && t(key, params);

/** A text, in this game's own words if it has any. */
export function say(rules: Rules, key: Key, params: Params = {}): string {
  return fill(reworded(rules, key) ?? t(key), params);
}

/** An option's value, or undefined if it has no effect under these rules. */
export function inForce(rules: Rules, name: string): Value | undefined {
  const option = optionNamed(name);
  return hasEffect(option, rules) ? meaning(option, rules) : undefined;
}

/** The sentence for an option's value, if it has an effect. */
export function by(rules: Rules, option: string, params: Params = {}): Said {
  const value = inForce(rules, option);
  if (value === undefined) return undefined;
  return fill(reworded(rules, `teach.${option}.${value}`) ?? tCode("teach", `${option}.${value}`), params);
}

export function packets(rules: Rules): string {
  return valueName(optionNamed("packets"), rules.packets, rules);
}

export function extraStrains(rules: Rules): string[] {
  return said(when(rules.no_trumps, "strain.NT"), when(rules.all_trumps, "strain.AT"));
}
