import { useEffect, useRef } from "preact/hooks";
import { settings } from "../shared/settings";
import type { View } from "../shared/types";
import { isMyTurn } from "./context";
import type { Session } from "./session";

const REMEMBERED_TIMES = 12;
const LONGEST_MS = 5000;

/** Nothing is played while a bot stands in, since any action would take the seat back for a player who is still away. */
export function isReplaced(view: View): boolean {
  return Boolean(view.seat && view.seats[view.seat]?.stand_in);
}

/** Plays after a wait, then each second in case the connection was down, until the returned function is called. */
export function keepTrying(play: () => unknown, waitMs: number): () => void {
  let timer = setTimeout(function again() {
    timer = setTimeout(again, 1000);
    play();
  }, waitMs);
  return () => clearTimeout(timer);
}

/**
 * Plays the card when only one is legal. It first waits as long as this player took over one of their real choices, so
 * that the others cannot tell from the delay that the card was forced.
 */
export function useAutoplay(session: Session, view: View): void {
  const thinkingTimes = useRef<number[]>([]);
  const latest = useRef(view);
  latest.current = view;
  const playing = view.phase === "play" && isMyTurn(view);
  const replaced = isReplaced(view);
  // A card that has just been taken back is not played again, or the player could never go back further than it.
  const takeBacks = useRef({ count: view.page.take_backs, at: "" });
  const turn = `${view.page.serial} ${view.hand.length}`;
  if (view.page.take_backs !== takeBacks.current.count) takeBacks.current = { count: view.page.take_backs, at: turn };
  // `declare` and a silent rebelote are legal actions too, so a card with either on offer is not forced.
  const forced =
    playing && view.legal.length === 1 && settings.get().autoplay && !replaced && takeBacks.current.at !== turn;
  useEffect(() => {
    const began = performance.now();
    const times = thinkingTimes.current;
    if (forced) {
      const botsTime = 1000 * view.page.waits.action * (1 + Math.random());
      const usual = times[Math.floor(Math.random() * times.length)] ?? botsTime;
      return keepTrying(() => session.act(latest.current, view.legal[0] as string, true), usual);
    }
    if (!playing || view.legal.length === 1) return;
    return () => {
      thinkingTimes.current = [...times.slice(1 - REMEMBERED_TIMES), Math.min(performance.now() - began, LONGEST_MS)];
    };
  }, [playing, forced, view.hand.length]);
}
