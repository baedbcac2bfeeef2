import { useEffect, useRef } from "preact/hooks";
import { ActionLabel } from "../cards/labels";
import { cardOf } from "../cards/notation";
import type { LaidOut } from "../coach/types";
import { t } from "../i18n";
import { sideOf, teamOf } from "../shared/seats";
import { useLooking } from "./context";
import { Flag } from "./Mark";
import { homeOf, labelOf } from "./reader";
import type { Steps } from "./verdicts";

interface Props {
  deal: LaidOut;
  step: number;
  /** The first step that can be gone to. The tricks before its own are left out. */
  first?: number;
  steps: Steps;
  go: (step: number) => void;
}

/** The list of the calls and each trick. Every action is a button that goes to its step. */
export function Moves({ deal, step, first = 1, steps, go }: Props) {
  const reader = useLooking();
  const list = useRef<HTMLElement>(null);
  let cards = 0;
  const moves = deal.actions.map((move, place) => {
    const row = place < deal.calls ? 0 : 1 + Math.floor(cards / 4);
    if (cardOf(move.action)) cards++;
    return { ...move, place, row };
  });
  useEffect(() => {
    // `scrollIntoView` would also scroll the page and push the board out of sight, so only the list is scrolled.
    const [box, current] = [list.current, list.current?.querySelector<HTMLElement>("[aria-current=step]")];
    box?.scrollTo({ top: current ? current.offsetTop - (box.clientHeight - current.offsetHeight) / 2 : 0 });
  }, [step]);
  return (
    <section ref={list} class="moves paper panel" aria-label={t("review.moves")}>
      {[...new Set(moves.slice(first - 1).map(({ row }) => row))].map((row) => (
        <div key={row}>
          <h3>{row ? t("deal.trick", { number: row }) : t(deal.turned ? "review.take" : "auction.title")}</h3>
          <div>
            {moves
              .filter((move) => move.row === row)
              .map(({ seat, action, place, standIn }) => (
                <button
                  key={place}
                  type="button"
                  aria-current={place + 1 === step ? "step" : undefined}
                  disabled={place + 1 < first}
                  onClick={() => go(place + 1)}
                >
                  <span class={`caption who ${sideOf(teamOf(seat), homeOf(reader))}`} dir="auto">
                    {labelOf(reader, seat, standIn)}
                  </span>
                  <span class="made">
                    <ActionLabel action={action} />
                    <Flag judgement={steps[place]?.judgement} />
                  </span>
                </button>
              ))}
          </div>
        </div>
      ))}
    </section>
  );
}
