import { useEffect, useRef } from "preact/hooks";
import { ActionLabel } from "../cards/labels";
import { cardOf } from "../cards/notation";
import type { LaidOut, Step } from "../coach/types";
import { t } from "../i18n";
import { shortName } from "../i18n/words";
import { sideOf, teamOf } from "../shared/seats";
import { useReview } from "./context";
import { Flag } from "./Mark";

interface Props {
  deal: LaidOut;
  step: number;
  steps?: Step[];
  go: (step: number) => void;
}

/** The list of the calls and each trick. Every action is a button that goes to its step. */
export function Moves({ deal, step, steps, go }: Props) {
  const { names, viewer } = useReview();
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
      {[...new Set(moves.map(({ row }) => row))].map((row) => (
        <div key={row}>
          <h3>{row ? t("deal.trick", { number: row }) : t(deal.turned ? "review.take" : "auction.title")}</h3>
          <div>
            {moves
              .filter((move) => move.row === row)
              .map(({ seat, action, place }) => (
                <button
                  key={place}
                  type="button"
                  aria-current={place + 1 === step ? "step" : undefined}
                  onClick={() => go(place + 1)}
                >
                  <span class={`caption who ${sideOf(teamOf(seat), viewer)}`} dir="auto">
                    {shortName(names, seat)}
                  </span>
                  <span class="made">
                    <ActionLabel action={action} />
                    <Flag judgement={steps?.[place]?.judgement} />
                  </span>
                </button>
              ))}
          </div>
        </div>
      ))}
    </section>
  );
}
