// Matches played on the real server, and recorded as South's browser would see them.
import { randomHex } from "../../src/shared/api";
import type { Rules, ScoreboardLine, Seat, View } from "../../src/shared/types";
import { Table } from "./server";

export const PASSED = ["pass", "pass", "pass", "pass"];
export const PLAYED = ["80H", "pass", "pass", "pass"];
/** Whatever the cards, this ends a match under `TO_500`, and one `PLAYED` deal does not. */
export const DECISIVE = ["generaleH", "coinche", "surcoinche"];
/** Belote's calls. "take" stands for a take in the turned suit. */
export const NOT_TAKEN = [...PASSED, ...PASSED];
export const TAKEN = ["pass", "take"];
export const TO_500 = { generale: true, capot_coinche: "bid", target: 500 };

export interface Recording {
  id: string;
  rules: Rules;
  /** Each view that South had, with the random value that South sent on seeing it, if any. */
  steps: { view: View; value?: string }[];
  scoreboard: ScoreboardLine[];
}

/** Plays a deal for each auction. `choices` are what the dealers say in turn when shuffling is optional. */
export async function record(rules: Rules, auctions: string[][], choices: string[] = []): Promise<Recording> {
  const table = await Table.open(rules);
  const steps: Recording["steps"] = [];
  const look = async (value?: string) => {
    const view = await table.view("S");
    steps.push({ view, value });
    return view;
  };
  for (const [number, auction] of auctions.entries()) {
    const enter = (seat: Seat, value?: string) => (number ? table.act(seat, "ready", value) : table.sit(seat, value));
    const value = randomHex();
    await look(value);
    await enter("S", value);
    await enter("E", "East's-own-value");
    await enter("N");
    await enter("W", "0");
    let view = await look();
    if (view.phase === "shuffle") {
      await table.act(view.page.next_dealer as Seat, choices[number - 1]);
      view = await look();
    }
    for (let made = 0; view.turn; made++) {
      const call = auction[made];
      await table.act(view.turn, call === "take" ? `take${view.turned?.slice(-1)}` : call);
      view = await look();
    }
  }
  return { id: table.id, rules: (await table.view()).rules, steps, scoreboard: await table.scoreboard() };
}
