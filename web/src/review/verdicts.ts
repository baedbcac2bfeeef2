// A deal's verdicts as they arrive, and the moments among them that a reader is taken to.
import { useRef, useState } from "preact/hooks";
import { type Asked, useCoach } from "../coach/asking";
import type { Judgement, LaidOut, Review, Step } from "../coach/types";
import type { Seat } from "../shared/types";

/** Each action's step, with a gap for any that the coach has not reached. */
export type Steps = readonly (Step | null | undefined)[];

export interface Judged extends Judgement {
  /** How many actions have been made, this one included. */
  step: number;
}

/** Asks for a deal's verdicts. The seat that is followed as the deal opens is judged first. */
export function useVerdicts(path: string, followed: Seat | null): [Steps, Asked<Review>] {
  const [query] = useState(followed ? `?first=${followed}` : "");
  const asked = useCoach<Review>(`${path}/verdicts${query}`);
  const known = useRef<Steps>([]);
  known.current = merged(known.current, asked.answer?.steps ?? asked.steps ?? []);
  return [known.current, asked];
}

/** A poll may reach a node that has only just begun, and a verdict that is on show must not then vanish. */
export function merged(known: Steps, latest: Steps): Steps {
  return Array.from({ length: Math.max(known.length, latest.length) }, (_, place) => latest[place] ?? known[place]);
}

/** The choices that a seat's own player made and that have been judged so far, or everyone's. */
export function choicesOf(steps: Steps, seat: Seat | null): Judged[] {
  return steps.flatMap((each, place) =>
    each?.judgement && (!seat || (each.seat === seat && !each.standIn)) ? { ...each.judgement, step: place + 1 } : [],
  );
}

export function isFullyJudged(deal: LaidOut, steps: Steps, seat: Seat): boolean {
  return deal.actions.every((move, place) => move.seat !== seat || steps[place]);
}

/** The costliest fault. Failing that, a remark on the conventions teaches more than the worst piece of luck. */
export function keyMoment(choices: Judged[]): { step: number; kind: "worst" | "remark" | "unlucky" } | null {
  const [worst] = choices.filter(({ better }) => better).sort((a, b) => b.cost - a.cost);
  if (worst) return { step: worst.step, kind: "worst" };
  const remarked = choices.find(({ remark }) => remark);
  if (remarked) return { step: remarked.step, kind: "remark" };
  const [unlucky] = choices
    .filter(({ open_cost }) => open_cost)
    .sort((a, b) => (b.open_cost ?? 0) - (a.open_cost ?? 0));
  return unlucky ? { step: unlucky.step, kind: "unlucky" } : null;
}

/** The step of the next mistake or inaccuracy. After the last comes the first. */
export function nextFault(choices: Judged[], step: number): number | undefined {
  const faults = choices.filter(({ better }) => better);
  return (faults.find((fault) => fault.step > step) ?? faults[0])?.step;
}
