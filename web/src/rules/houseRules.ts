// The rules that this browser remembers. Other pages read `lastGame` and `lastRules`, and call `chooseGame`.
import { setup } from "../shared/setup";
import { Kept } from "../shared/store";
import type { Rules } from "../shared/types";
import { differing } from "./effects";
import { type Game, gameOf, presetsOf } from "./games";

export interface HouseRules {
  /** It is empty until the player names these rules. */
  name: string;
  preset: string;
  options: Rules;
}

/** Where the player left one game's rules. */
interface Draft {
  /** The rules that a new table or sheet gets. */
  current: HouseRules;
  /** The last rules that were edited, not saved, and then replaced by others. */
  setAside?: HouseRules;
}

/** Its own draft is that of the game chosen last. */
interface Shelf extends Draft {
  /** The sets of rules that were saved by name in this browser, for either game. */
  saved: HouseRules[];
  /** The draft of the game that is not chosen. */
  waiting?: Partial<Record<Game, Draft>>;
}

export const houseRules = new Kept<Shelf>("rules", {
  current: { name: "", preset: "standard", options: {} },
  saved: [],
});

export function inFull({ preset, options }: HouseRules): Rules {
  return { ...setup.presets[preset], ...options };
}

/** Whether they give the same game. They may differ in options that have no effect. */
export function sameRules(one: HouseRules, other: HouseRules): boolean {
  return !differing(inFull(one), inFull(other)).length;
}

export function lastGame(): Game {
  return gameOf(inFull(houseRules.get().current));
}

/** The rules last chosen for a game, or else its basic preset. */
export function lastRules(game = lastGame()): HouseRules {
  const { current, waiting } = houseRules.get();
  if (game === lastGame()) return current;
  return waiting?.[game]?.current ?? { name: "", preset: presetsOf(game)[0] as string, options: {} };
}

export function savedFor(game: Game): HouseRules[] {
  return houseRules.get().saved.filter((kept) => gameOf(inFull(kept)) === game);
}

/** Turns to a game with its rules as they were left. The other game's wait as they are. */
export function chooseGame(game: Game): void {
  if (game === lastGame()) return;
  const { current, setAside, waiting } = houseRules.get();
  houseRules.update({
    current: lastRules(game),
    setAside: waiting?.[game]?.setAside,
    waiting: { [lastGame()]: { current, setAside } },
  });
}

export function choose(current: HouseRules): void {
  chooseGame(gameOf(inFull(current)));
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

/** Turns to the game of `next`, and sets its rules aside if replacing them would lose their edits. */
function spareEdits(next: HouseRules): void {
  chooseGame(gameOf(inFull(next)));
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
