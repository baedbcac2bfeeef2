import { useState } from "preact/hooks";
import { FairnessLine } from "../../fairness/Fairness";
import { direction, t } from "../../i18n";
import { FirstMatch } from "../../learn/FirstMatch";
import { isLearner } from "../../learn/steps";
import { Scroller } from "../../shared/Dialog";
import { useValue } from "../../shared/store";
import type { Result } from "../../shared/types";
import { ActionButton } from "../Actions";
import { useTable } from "../context";
import { useFocusWithin } from "../focus";
import { isOneDeal, nameOfDealNow } from "../length";
import { Countdown } from "../SeatPlate";
import { awaitedText } from "./awaited";
import { Comparison } from "./Comparison";
import { headlineOf, winnerOf } from "./headline";
import { Masthead } from "./Masthead";
import { MatchPanel } from "./MatchPanel";
import { holdingOf, matchNotes } from "./notes";
import { ReviewLink } from "./ReviewLink";
import { Sides } from "./Sides";
import { WayOut } from "./WayOut";
import { ContractTaken, marginText, Working } from "./Working";

export function ResultPanel({ result }: { result: Result }) {
  const { view, busy, session, open } = useTable();
  const [read, setRead] = useState(false);
  const [working, showWorking] = useState(false);
  const line = useValue(session.scoreboard)[result.deal - 1];
  const ref = useFocusWithin<HTMLElement>(
    !busy,
    view.phase === "shuffle" ? "[data-action=shuffle]" : "footer .primary",
  );
  if (view.winner && read) return <MatchPanel winner={view.winner} />;
  const { given, original } = view.page;
  const totals = isOneDeal(view) ? undefined : view.totals;
  const notes = matchNotes(view);
  const choosing = view.legal.includes("shuffle");
  return (
    <section
      ref={ref}
      class={working ? "result worked paper" : "result paper"}
      dir={direction()}
      aria-labelledby="result-title"
    >
      <Masthead id="result-title" headline={headlineOf(result, view.tricks_won, view.seat)}>
        {result.contract && <ContractTaken contract={result.contract} />}
      </Masthead>
      <Scroller label={nameOfDealNow(view)}>
        <p class="margin">{marginText(result, view.seat)}</p>
        {original ? (
          <Comparison result={result} original={original} />
        ) : (
          <Sides winner={winnerOf(result)} points={result.scores} totals={totals} result={result} />
        )}
        {notes.length > 0 && <p class="verdict match-notes">{notes.join(" ")}</p>}
        {result.contract && (
          <details class="show-working" onToggle={(event) => showWorking(event.currentTarget.open)}>
            <summary>{t("result.working")}</summary>
            <Working result={result} totals={totals} holding={totals && holdingOf(view)} />
          </details>
        )}
        {line && <FairnessLine verdict={line.verdict} />}
      </Scroller>
      <footer>
        {choosing ? (
          <p>{t("result.your_deal")}</p>
        ) : (
          <button type="button" class="button" onClick={() => open(result.deal)}>
            {t("result.see_deal")}
          </button>
        )}
        {!choosing && view.hands && <ReviewLink deal={result.deal} />}
        <ActionButton action="keep">{t("action.keep")}</ActionButton>
        <ActionButton action="shuffle" tone="primary">
          {t("action.shuffle")}
        </ActionButton>
        <ActionButton action="ready" tone="primary">
          {t("action.ready")}
          {view.deadline !== null && <Countdown deadline={view.deadline} />}
        </ActionButton>
        {isLearner(view) ? (
          <FirstMatch />
        ) : given || (view.phase === "over" && !view.winner) ? (
          view.phase === "over" && <WayOut />
        ) : view.winner ? (
          <button type="button" class="button primary" data-action="finish" onClick={() => setRead(true)}>
            {t("result.finish")}
          </button>
        ) : (
          !view.legal.length && <p role="status">{awaitedText(view)}</p>
        )}
      </footer>
    </section>
  );
}
