import { setup } from "../shared/setup";
import type { Rules } from "../shared/types";
import { valueIn } from "./effects";

export const GAMES = ["coinche", "belote"] as const;
export type Game = (typeof GAMES)[number];

export function gameOf(rules: Rules): Game {
  return valueIn(rules, "game") as Game;
}

/** The names of a game's presets. The first is its basic game. */
export function presetsOf(game: Game): string[] {
  return Object.entries(setup.presets).flatMap(([name, rules]) => (gameOf(rules) === game ? name : []));
}
