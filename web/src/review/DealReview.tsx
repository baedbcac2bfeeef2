import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { LaidOut } from "../coach/types";
import { t } from "../i18n";
import { shortName } from "../i18n/words";
import { useFetched } from "../shared/fetched";
import type { Result } from "../shared/types";
import type { Place } from "./address";
import { BetterLine } from "./BetterLine";
import { Board } from "./Board";
import { type Shown, useReview } from "./context";
import { Moves } from "./Moves";
import { Opening } from "./Opening";
import { PlayAgain } from "./PlayAgain";
import { Prospects } from "./Prospects";
import { Remark } from "./Remark";
import { voiceOf } from "./reader";
import { Stepper } from "./Stepper";
import { Story } from "./Story";
import { marked, standInsOf } from "./standIns";
import { choicesOf, nextFault, useVerdicts } from "./verdicts";

/** One deal: its story, a step of what happened, or a step of a better line. */
export function DealReview({ result, place }: { result: Result; place: Place }) {
  const reader = useReview();
  const { path: review, followed } = reader;
  const path = `${review}/deals/${result.deal}`;
  const [laidOut, notice] = useFetched<LaidOut>(path);
  const [verdicts, asked] = useVerdicts(path, followed);
  const standIns = standInsOf(reader, result.deal);
  const deal = useMemo(() => laidOut && { ...laidOut, actions: marked(laidOut.actions, standIns) }, [laidOut]);
  const steps = marked(verdicts, standIns);
  const { spot } = place;
  const step = Math.min(spot.step ?? 0, deal?.actions.length ?? 0);
  const line = spot.line ? steps[step - 1]?.judgement?.line : null;
  const screen = spot.step === undefined ? "story" : line ? "line" : "step";
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // The button that led here is gone, and the keyboard would have to start again from the top of the page.
    frame.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [screen, followed]);
  if (!deal) return <p role="status">{notice}</p>;
  const shown: Shown = { path, result, deal, steps, asked, place };
  return (
    <div
      ref={frame}
      tabIndex={-1}
      class={`deal-review on-${screen}`}
      data-step={screen === "story" ? undefined : step}
      data-judged={Boolean(asked.answer)}
    >
      {screen === "story" && <Opening shown={shown} />}
      {screen === "step" && <Played shown={shown} step={step} />}
      {line && <BetterLine shown={shown} step={step} line={line} />}
    </div>
  );
}

function Played({ shown, step }: { shown: Shown; step: number }) {
  const { result, deal, steps, asked, place } = shown;
  const reader = useReview();
  const { followed, names } = reader;
  const go = (to: number) => place.move({ deal: result.deal, step: to });
  const fault = nextFault(choicesOf(steps, followed), step);
  const label = followed
    ? t(`review.next_fault.${voiceOf(reader, followed)}`, { name: shortName(names, followed) })
    : t("review.next_fault");
  return (
    <>
      <div class="board-column">
        <Board deal={deal} step={step} steps={steps} go={go} />
        <Stepper
          step={step}
          first={0}
          last={deal.actions.length}
          go={go}
          shortcut={{
            name: "fault",
            code: "KeyM",
            label: fault || !asked.answer ? label : t("review.no_fault"),
            act: fault && fault !== step ? () => go(fault) : null,
          }}
        />
      </div>
      <div class="notes-column">
        {step ? <Remark shown={shown} step={step} /> : <Story shown={shown} />}
        {result.contract && (
          <Prospects steps={asked.answer?.steps ?? []} step={step} taker={result.contract.taker} go={go} />
        )}
        <PlayAgain shown={shown} step={step} />
        <Moves deal={deal} step={step} steps={steps} go={go} />
        <button type="button" class="button on-felt" data-go="story" onClick={() => place.enter({ deal: result.deal })}>
          {t("story.title")}
        </button>
      </div>
    </>
  );
}
