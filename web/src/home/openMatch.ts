import { houseRules, inFull, keptName } from "../rules/houseRules";
import { openTable } from "../shared/opening";
import { settings } from "../shared/settings";
import { chosenLevel } from "../shared/setup";
import type { Rules } from "../shared/types";

/** Opens a match against bots, or a table for friends, and goes to it. By default it has the current house rules. */
export function openMatch(alone: boolean, rules?: Rules): Promise<void> {
  const level = chosenLevel();
  const seating = alone ? { bots: { E: level, N: level, W: level } } : { start: "host" };
  const named = rules ? { rules } : { rules: inFull(houseRules.get().current), rules_name: keptName() };
  const body = { ...named, pace: settings.get().pace, ...seating };
  return openTable({ path: "/page/tables", body, seat: alone ? "S" : null });
}
