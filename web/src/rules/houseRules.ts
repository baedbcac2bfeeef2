import { setup } from "../shared/setup";
import { Kept } from "../shared/store";
import type { Rules } from "../shared/types";

export interface HouseRules {
  /** It is empty until the player names these rules. */
  name: string;
  preset: string;
  options: Rules;
}

/** The rules that a new table or sheet gets, and the sets of rules that were saved by name in this browser. */
export const houseRules = new Kept<{ current: HouseRules; saved: HouseRules[] }>("rules", {
  current: { name: "", preset: "standard", options: {} },
  saved: [],
});

export function inFull({ preset, options }: HouseRules): Rules {
  return { ...setup.presets[preset], ...options };
}

export function sameRules(one: HouseRules, other: HouseRules): boolean {
  return setup.options.every(({ name }) => inFull(one)[name] === inFull(other)[name]);
}

export function choose(current: HouseRules): void {
  houseRules.update({ current });
}

/** Saves the rules and makes them current, replacing any saved under the same name. */
export function keep(rules: HouseRules): void {
  const others = houseRules.get().saved.filter(({ name }) => name !== rules.name);
  houseRules.set({ current: rules, saved: [...others, rules] });
}

/** Like `keep`, but if different rules already have the name, it adds a number to the new ones' name. */
export function keepWithoutReplacing(rules: HouseRules): void {
  const clashes = (name: string) =>
    houseRules.get().saved.some((kept) => kept.name === name && !sameRules(kept, rules));
  let name = rules.name;
  for (let copy = 2; clashes(name); copy++) name = `${rules.name} (${copy})`;
  keep({ ...rules, name });
}

export function discard(name: string): void {
  const { current, saved } = houseRules.get();
  houseRules.set({ current: { ...current, name: "" }, saved: saved.filter((kept) => kept.name !== name) });
}
