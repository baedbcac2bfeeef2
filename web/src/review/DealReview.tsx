import { useLayoutEffect } from "preact/hooks";
import { useCoach } from "../coach/asking";
import type { LaidOut, Review } from "../coach/types";
import { type Key, t } from "../i18n";
import { useFetched } from "../shared/fetched";
import { Icon, type IconName } from "../shared/Icon";
import type { Result } from "../shared/types";
import { Board } from "./Board";
import { useReview } from "./context";
import { Moves } from "./Moves";
import { PlayAgain } from "./PlayAgain";
import { Prospects } from "./Prospects";
import { Remark } from "./Remark";

interface Props {
  result: Result;
  step: number;
  go: (step: number) => void;
}

export function DealReview({ result, step: wanted, go }: Props) {
  const path = `${useReview().path}/deals/${result.deal}`;
  const [deal, notice] = useFetched<LaidOut>(path);
  const asked = useCoach<Review>(`${path}/verdicts`);
  if (!deal) return <p role="status">{notice}</p>;
  const step = Math.min(wanted, deal.actions.length);
  const steps = asked.answer?.steps;
  return (
    <div class="deal-review" data-step={step} data-judged={Boolean(steps)}>
      <div class="board-column">
        <Board deal={deal} step={step} steps={steps} />
        <Controls step={step} last={deal.actions.length} review={asked.answer} go={go} />
      </div>
      <div class="notes-column">
        <Remark deal={deal} step={step} result={result} asked={asked} />
        {steps && result.contract && <Prospects steps={steps} step={step} taker={result.contract.taker} go={go} />}
        <PlayAgain path={path} number={result.deal} deal={deal} step={step} />
        <Moves deal={deal} step={step} steps={steps} go={go} />
      </div>
    </div>
  );
}

function Controls(props: { step: number; last: number; review: Review | null; go: (step: number) => void }) {
  const { step, last, review, go } = props;
  const { allHands, setAllHands, viewer } = useReview();
  // When only one hand is shown, the button for the next mistake skips the other players' mistakes.
  const faults = (review?.steps ?? []).flatMap(({ seat, judgement }, place) =>
    judgement?.better && (allHands || seat === viewer) ? place + 1 : [],
  );
  const nextFault = faults.find((fault) => fault > step) ?? faults[0] ?? step;
  const [back, on] = [Math.max(0, step - 1), Math.min(last, step + 1)];
  useLayoutEffect(() => {
    const keys: Record<string, number> = { ArrowLeft: back, ArrowRight: on, Home: 0, End: last, m: nextFault };
    const press = (event: KeyboardEvent) => {
      const to = keys[event.code === "KeyM" ? "m" : event.key];
      const elsewhere = (event.target as Element).closest("dialog, select");
      if (to === undefined || elsewhere || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      go(to);
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
  const mover = (icon: IconName, label: Key, to: number) => (
    <button
      type="button"
      data-go={icon}
      aria-label={t(label)}
      title={t(label)}
      aria-disabled={to === step}
      onClick={() => go(to)}
    >
      <Icon name={icon} />
    </button>
  );
  return (
    <nav class="stepper" dir="ltr" aria-label={t("review.steps")}>
      <button
        type="button"
        data-go="hands"
        aria-label={t("review.all_hands")}
        title={t("review.all_hands")}
        aria-pressed={allHands}
        onClick={() => setAllHands(!allHands)}
      >
        <Icon name="eye" />
      </button>
      {mover("first", "review.first", 0)}
      {mover("back", "review.previous", back)}
      {mover("next", "review.next", on)}
      {mover("last", "review.last", last)}
      {mover("warning", "review.next_fault", nextFault)}
    </nav>
  );
}
