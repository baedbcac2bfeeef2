import { setup } from "../shared/setup";
import { Kept } from "../shared/store";
import type { Rules } from "../shared/types";

export interface HouseRules {
  /** It is empty until the player names these rules. */
  name: string;
  preset: string;
  options: Rules;
}

interface Shelf {
  /** The rules that a new table or sheet gets. */
  current: HouseRules;
  /** The sets of rules that were saved by name in this browser. */
  saved: HouseRules[];
  /** The last rules that were edited, not saved, and then replaced by others. */
  setAside?: HouseRules;
}

export const houseRules = new Kept<Shelf>("rules", {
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

/** Whether the rules differ from the saved set or the preset that they started from. */
export function isEdited(rules: HouseRules): boolean {
  const kept = houseRules.get().saved.find(({ name }) => name === rules.name);
  return !sameRules(rules, kept ?? { ...rules, options: {} });
}

/** The name of the current rules, if they are still as they were saved. */
export function keptName(): string | undefined {
  const { current } = houseRules.get();
  return current.name && !isEdited(current) ? current.name : undefined;
}

/** Sets the current rules aside if replacing them with `next` would lose their edits. */
function spareEdits(next: HouseRules): void {
  const { current } = houseRules.get();
  if (isEdited(current) && !sameRules(current, next)) houseRules.update({ setAside: current });
}

/** Makes a preset or a saved set current. `bringBack` undoes that. */
export function switchTo(rules: HouseRules): void {
  spareEdits(rules);
  choose(rules);
}

export function bringBack(): void {
  const { setAside } = houseRules.get();
  houseRules.update({ setAside: undefined });
  if (setAside) switchTo(setAside);
}

/** Saves the rules and makes them current, replacing any saved under the same name. */
export function keep(rules: HouseRules): void {
  const others = houseRules.get().saved.filter(({ name }) => name !== rules.name);
  spareEdits(rules);
  houseRules.update({ current: rules, saved: [...others, rules] });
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
  houseRules.update({ current: { ...current, name: "" }, saved: saved.filter((kept) => kept.name !== name) });
}
