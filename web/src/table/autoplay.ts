import { useEffect, useRef } from "preact/hooks";
import { settings } from "../shared/settings";
import type { View } from "../shared/types";
import { isMyTurn } from "./context";
import type { Session } from "./session";

const REMEMBERED_TIMES = 12;
const LONGEST_MS = 5000;

/** Plays a forced card, after as long as this player took over one of their real choices, so timing tells nothing. */
export function useAutoplay(session: Session, view: View): void {
  const thinkingTimes = useRef<number[]>([]);
  const latest = useRef(view);
  latest.current = view;
  const playing = view.phase === "play" && isMyTurn(view);
  // `declare` and a silent rebelote are legal actions too, so a card with either on offer is not forced.
  // Playing would take the seat back from a bot that stands in, though nobody has come back.
  const replaced = view.seat !== null && view.seats[view.seat]?.stand_in;
  // Nor is a card played that has just been taken back, or no take-back could get past it.
  const takeBacks = useRef({ count: view.page.take_backs, at: "" });
  const turn = `${view.page.serial} ${view.hand.length}`;
  if (view.page.take_backs !== takeBacks.current.count) takeBacks.current = { count: view.page.take_backs, at: turn };
  const forced =
    playing && view.legal.length === 1 && settings.get().autoplay && !replaced && takeBacks.current.at !== turn;
  useEffect(() => {
    const began = performance.now();
    const times = thinkingTimes.current;
    if (forced) {
      const botsTime = 1000 * view.page.waits.action * (1 + Math.random());
      const usual = times[Math.floor(Math.random() * times.length)] ?? botsTime;
      const play = () => session.act(latest.current, view.legal[0] as string, true);
      // Again each second: the first try may meet a lost connection.
      let timer = setTimeout(function again() {
        timer = setTimeout(again, 1000);
        play();
      }, usual);
      return () => clearTimeout(timer);
    }
    if (!playing || view.legal.length === 1) return;
    return () => {
      thinkingTimes.current = [...times.slice(1 - REMEMBERED_TIMES), Math.min(performance.now() - began, LONGEST_MS)];
    };
  }, [playing, forced, view.hand.length]);
}
