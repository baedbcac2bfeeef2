// A review's address names its deal and step, so that it can be reloaded, linked to and come back to.
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { replaceAddress } from "../shared/back";
import type { Seat, View } from "../shared/types";

export interface Spot {
  /** The deal's number, or 0 for the match's summary. */
  deal: number;
  /** How many actions have been made. */
  step: number;
}

const ADDRESS_DELAY_MS = 200;

export function hashOf({ deal, step }: Spot): string {
  return deal ? `#${deal}.${step}` : "#summary";
}

export function reviewAddress(table: string, match: number, seat: Seat | null, deal = 0): string {
  return `/review/${table}-${match}${seat ? `?seat=${seat}` : ""}${hashOf({ deal, step: 0 })}`;
}

export function reviewAddressOf(view: View, deal = 0): string {
  return reviewAddress(view.id, view.match, view.seat, deal);
}

function readHash(): Spot {
  const [, deal = 0, step = 0] = location.hash.match(/^#(\d+)(?:\.(\d+))?$/) ?? [];
  return { deal: Number(deal), step: Number(step) };
}

export function useSpot(): [Spot, (spot: Spot) => void] {
  const [spot, setSpot] = useState(readHash);
  useEffect(() => {
    const follow = () => setSpot(readHash());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  useLayoutEffect(() => {
    // Back changes the address a moment before the page is told, and what it went to must not be written over.
    const from = location.hash;
    const write = () => location.hash === from && replaceAddress(hashOf(spot));
    // Safari refuses more than 100 changes of address in 10 seconds, which a key held down would reach, so we wait.
    const timer = setTimeout(write, ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [spot]);
  return [spot, setSpot];
}
