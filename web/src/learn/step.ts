import { teamOf } from "../shared/seats";
import type { View } from "../shared/types";

/** One dialog of the guided deal. A name is shown once. */
export interface Step {
  name: string;
  title: string;
  sentences: string[];
}

/** What the guided deal says differently in each game. */
export interface GameSteps {
  /** From the first call until the contract is known. It is asked on the newcomer's turn. */
  calling(view: View): Iterable<Step>;
  scoring(view: View): string[];
}

export function step(name: string, title: string, ...sentences: string[]): Step {
  return { name, title, sentences };
}

/** Whether the contract is that of the newcomer's side. */
export function isTaking({ contract, seat }: View): boolean {
  return contract !== null && teamOf(contract.taker) === teamOf(seat ?? "S");
}
