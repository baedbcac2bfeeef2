// A review's address names its seat, deal and step, so that it can be reloaded, linked to and come back to.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { replaceAddress } from "../shared/back";
import { SEATS } from "../shared/seats";
import type { Seat } from "../shared/types";

export interface Spot {
  /** The deal's number, or 0 for the match's summary. */
  deal: number;
  /** How many actions have been made. Without it, the deal's story is shown. */
  step?: number;
  /** How many moves have been made of the better line, which replaces the action at `step`. */
  line?: number;
}

export interface Place {
  spot: Spot;
  /** The seat whose play is followed. */
  seat: Seat | null;
  follow: (seat: Seat) => void;
  /** Goes to a spot without adding to the history, so that Back need not undo every step. */
  move: (spot: Spot) => void;
  /** Goes to a spot from which Back returns to this one. */
  enter: (spot: Spot) => void;
  /** Undoes `enter`. A page that was opened on this spot has nothing to undo, and moves to `otherwise`. */
  leave: (otherwise: Spot) => void;
}

const ADDRESS_DELAY_MS = 200;

export function hashOf({ deal, step, line }: Spot): string {
  if (!deal) return "#summary";
  return step === undefined ? `#${deal}` : `#${deal}.${step}${line ? `/${line}` : ""}`;
}

export function spotOf(hash: string): Spot {
  const [, deal, step, line] = hash.match(/^#(\d+)(?:\.(\d+)(?:\/(\d+))?)?$/) ?? [];
  return { deal: Number(deal ?? 0), ...(step && { step: Number(step) }), ...(line && { line: Number(line) }) };
}

function ending(seat: Seat | null, spot: Spot): string {
  return (seat ? `?seat=${seat}` : "") + hashOf(spot);
}

export function reviewAddress(table: string, match: number, seat: Seat | null, deal = 0, step?: number): string {
  return `/review/${table}-${match}${ending(seat, { deal, step })}`;
}

/** The history, puzzle, concours or day's results from which this review was opened, if any. */
export function openedFrom(): string | undefined {
  const path = document.referrer.replace(location.origin, "");
  return /^\/(progress|puzzle|daily|concours)\b/.test(path) ? path : undefined;
}

/** The address of a spot in the review that is open. */
export function addressHere(seat: Seat | null, spot: Spot): string {
  return location.pathname + ending(seat, spot);
}

export function usePlace(): Place {
  const [spot, move] = useState(() => spotOf(location.hash));
  const [seat, follow] = useState(SEATS.find((each) => each === new URLSearchParams(location.search).get("seat")));
  const entered = useRef<string | null>(null);
  const address = addressHere(seat ?? null, spot);
  useEffect(() => {
    const read = () => {
      if (location.hash !== entered.current) entered.current = null;
      move(spotOf(location.hash));
    };
    addEventListener("hashchange", read);
    return () => removeEventListener("hashchange", read);
  }, []);
  useLayoutEffect(() => {
    // Back changes the address a moment before the page is told, and what it went to must not be written over.
    const from = location.hash;
    const write = () => location.hash === from && replaceAddress(address);
    // Safari refuses more than 100 changes of address in 10 seconds, which a key held down would reach, so we wait.
    const timer = setTimeout(write, ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [spot, seat]);
  const enter = (to: Spot) => {
    replaceAddress(address);
    entered.current = hashOf(to);
    location.assign(entered.current);
  };
  const leave = (otherwise: Spot) => {
    if (entered.current) history.back();
    else move(otherwise);
    entered.current = null;
  };
  return { spot, seat: seat ?? null, follow, move, enter, leave };
}
