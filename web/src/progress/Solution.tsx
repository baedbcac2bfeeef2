import { useEffect, useRef } from "preact/hooks";
import { ActionLabel } from "../cards/labels";
import { Principle } from "../coach/Principle";
import { t } from "../i18n";
import { fullDayOf } from "../i18n/dates";
import { reviewAddress } from "../review/address";
import { useLooking } from "../review/context";
import { saidOf } from "../review/sentences";
import { useFetched } from "../shared/fetched";
import type { Sent } from "../shared/types";

/** `step` is the review's, just after the action that the puzzle asked for. */
export function Solution({ solution, step }: { solution: Sent["Solution"]; step: number }) {
  const { answers, played, cost, principle, reasons, returns_at, table, match, deal } = solution;
  const reader = useLooking();
  const [puzzles] = useFetched<Sent["DuePuzzles"]>("/page/puzzles");
  const heading = useRef<HTMLHeadingElement>(null);
  // The button that led here is gone, and a screen reader should say how it went.
  useEffect(() => heading.current?.focus(), []);
  return (
    <section class={`paper panel remark puzzle-solution ${returns_at ? "mistake" : "sound"}`}>
      <h2 ref={heading} tabIndex={-1}>
        {t(returns_at ? "puzzle.missed" : "puzzle.solved")}
      </h2>
      <p class="cost">
        <strong>{t(answers.length > 1 ? "puzzle.best.alike" : "puzzle.best")}</strong>{" "}
        {answers.map((action) => (
          <ActionLabel key={action} action={action} />
        ))}
      </p>
      <p>
        {t("puzzle.played")} <ActionLabel action={played} /> {t("puzzle.cost", { points: Math.round(cost) })}
      </p>
      {reasons.length > 0 && <p>{saidOf(reasons, reader)}</p>}
      <Principle code={principle} />
      {returns_at && <p class="help">{t("puzzle.returns", { day: fullDayOf(returns_at) })}</p>}
      <div class="row wrapping">
        <a class="button" data-go="review" href={reviewAddress(table, match, reader.own, deal, step)}>
          {t("puzzle.review")}
        </a>
        {puzzles && (
          <a class="button primary" data-go="next" href={puzzles.next ? `/puzzle/${puzzles.next}` : "/progress"}>
            {t(puzzles.next ? "puzzle.next" : "puzzle.done")}
          </a>
        )}
      </div>
    </section>
  );
}
