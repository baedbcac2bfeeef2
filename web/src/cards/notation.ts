import type { Strain, Suit } from "../shared/types";

export const SUITS: readonly Suit[] = ["S", "H", "D", "C"];
export const RANKS = ["7", "8", "9", "10", "J", "Q", "K", "A"];
export const COURTS = ["J", "Q", "K"];

export function rankOf(card: string): string {
  return card.slice(0, -1);
}

export function suitOf(card: string): Suit {
  return card.slice(-1) as Suit;
}

export interface Bid {
  height: string;
  strain: Strain;
}

export function parseBid(action: string): Bid | null {
  // The pattern must not match a card such as 10H, so the only two-digit heights are 80 and 90.
  const match = action.match(/^([89]0|\d{3}|capot|generale|take)(NT|AT|[SHDC])$/);
  return match && { height: match[1] as string, strain: match[2] as Strain };
}

/** Whether an action is a take of Belote, which has a strain and no number. */
export function isTake(action: string): boolean {
  return parseBid(action)?.height === "take";
}

/** The card that an action plays, if it plays one. */
export function cardOf(action: string): string | null {
  return action.match(/^(10|[789JQKA])[SHDC]/)?.[0] ?? null;
}
