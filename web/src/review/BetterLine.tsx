import { useMemo } from "preact/hooks";
import { ActionLabel } from "../cards/labels";
import type { BetterLine as Line, Move } from "../coach/types";
import { t } from "../i18n";
import { Board } from "./Board";
import type { Shown } from "./context";
import { Moves } from "./Moves";
import { Made } from "./Remark";
import { Stepper } from "./Stepper";
import { howTheLineEnds } from "./sentences";
import { withLine } from "./withLine";

/** The deal played on from the better card, in place of the action at `step`. */
export function BetterLine({ shown, step, line }: { shown: Shown; step: number; line: Line }) {
  const { result, deal, place } = shown;
  const imagined = useMemo(() => withLine(deal, step, line), [deal, step, line]);
  const last = imagined.actions.length;
  const at = Math.min(last, step - 1 + (place.spot.line ?? 1));
  const go = (to: number) => place.move({ deal: result.deal, step, line: to - step + 1 });
  const leave = () => place.leave({ deal: result.deal, step });
  return (
    <>
      <div class="board-column">
        <Board deal={imagined} step={at} steps={[]} go={go} stamp={t("better_line.unreal")} />
        <Stepper
          step={at}
          first={step}
          last={last}
          go={go}
          shortcut={{ name: "real", code: "Escape", label: t("better_line.leave"), act: leave }}
        />
      </div>
      <div class="notes-column">
        <section class="remark paper panel">
          <h2 aria-live="polite">
            <Made move={imagined.actions[at - 1] as Move} />
            <span class="judged">{t("better_line.title")}</span>
          </h2>
          <p>
            <ActionLabel action={(line.moves[0] as Move).action} /> {t("better_line.instead")}{" "}
            <ActionLabel action={(deal.actions[step - 1] as Move).action} /> {t("better_line.then")}
          </p>
          <p class="cost">{howTheLineEnds(line, deal, result)}</p>
        </section>
        <Moves deal={imagined} step={at} first={step} steps={[]} go={go} />
      </div>
    </>
  );
}
