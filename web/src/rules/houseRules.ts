import { setup } from "../shared/setup";
import { Kept } from "../shared/store";
import type { Rules } from "../shared/types";

export interface HouseRules {
  /** Empty until they are named. */
  name: string;
  preset: string;
  options: Rules;
}

/** The rules that Play uses, and those that this browser has named. */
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

/** Rules of the same name are replaced. */
export function keep(rules: HouseRules): void {
  const others = houseRules.get().saved.filter(({ name }) => name !== rules.name);
  houseRules.set({ current: rules, saved: [...others, rules] });
}

/** An import never replaces other rules that happen to have its file's name. */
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
