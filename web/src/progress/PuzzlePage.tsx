import { useEffect, useState } from "preact/hooks";
import { Card, preloadCourts } from "../cards/Card";
import { ActionLabel, CardChip, CardChips } from "../cards/labels";
import { cardOf, suitOf } from "../cards/notation";
import { CallMeaning } from "../conventions/CallMeaning";
import { t } from "../i18n";
import { actionName, cardName, combinationName, playerName } from "../i18n/words";
import { Board } from "../review/Board";
import { type Looking, namesOf, ReviewContext, useLooking } from "../review/context";
import { Moves } from "../review/Moves";
import { playedRulesName } from "../rules/words";
import { request } from "../shared/api";
import { useFetched } from "../shared/fetched";
import { NoticePage, PageHeader } from "../shared/PageHeader";
import { attempt } from "../shared/Toasts";
import type { Sent } from "../shared/types";
import { Solution } from "./Solution";

type Puzzle = Sent["Puzzle"];

export function PuzzlePage({ id }: { id: string }) {
  const path = `/page/puzzles/${id}`;
  const [puzzle, notice] = useFetched<Puzzle>(path);
  useEffect(preloadCourts, []);
  if (!puzzle) return <NoticePage text={notice} />;
  const { seat } = puzzle;
  const looking: Looking = { names: namesOf(puzzle), own: seat, followed: seat, viewer: seat, allHands: false };
  return (
    <ReviewContext.Provider value={looking}>
      <main class="study review puzzle">
        <PageHeader title={t("puzzle.title")}>
          <a class="button on-felt" href="/progress">
            {t("progress.title")}
          </a>
        </PageHeader>
        <Position key={puzzle.attempt} path={path} puzzle={puzzle} />
      </main>
    </ReviewContext.Provider>
  );
}

/** The table as it stood. Any earlier action can be looked at again, from the list of them. */
function Position({ path, puzzle }: { path: string; puzzle: Puzzle }) {
  const { deal, seat, choices } = puzzle;
  const now = deal.actions.length;
  const [step, go] = useState(now);
  const [picked, setPicked] = useState<string | null>(null);
  const [solution, setSolution] = useState(puzzle.solution);
  const [busy, setBusy] = useState(false);
  const pick = (action: string) => {
    go(now);
    setPicked(action);
  };
  const answer = async () => {
    const body = { attempt: puzzle.attempt, action: picked };
    setBusy(true);
    await attempt(request<Sent["Solution"]>("POST", `${path}/answers`, { body, retry: true }).then(setSolution));
    setBusy(false);
  };
  const calling = !choices.some(cardOf);
  return (
    <div class="deal-review">
      <div class="board-column">
        <Board deal={deal} step={step} steps={[]} go={go} />
        <div class="puzzle-hand" dir="ltr">
          {deal.positions[step]?.hands[seat].map((card) => (
            <button
              key={card}
              type="button"
              class={solution?.answers.includes(card) ? "right" : calling ? "in-view" : undefined}
              data-choice={card}
              aria-pressed={card === (solution?.given ?? picked)}
              disabled={Boolean(solution) || !choices.includes(card)}
              onClick={() => pick(card)}
            >
              <Card card={card} trump={!calling && deal.positions[now]?.contract?.bid.endsWith(suitOf(card))} />
              <span class="unseen">{cardName(card)}</span>
            </button>
          ))}
        </div>
      </div>
      <div class="notes-column">
        {solution ? (
          <Solution solution={solution} step={now + 1} />
        ) : (
          <section class="paper panel puzzle-question">
            <h2>{t(calling ? "puzzle.call" : "puzzle.card")}</h2>
            {calling && <Calls choices={choices} picked={picked} pick={pick} />}
            <button type="button" class="button primary" data-do="answer" disabled={!picked || busy} onClick={answer}>
              {t("puzzle.answer")} {picked && <ActionLabel action={picked} />}
            </button>
          </section>
        )}
        <Known puzzle={puzzle} step={step} />
        {step < now && (
          <button type="button" class="button on-felt" data-go="now" onClick={() => go(now)}>
            {t("puzzle.return")}
          </button>
        )}
        {now > 0 && <Moves deal={deal} step={step} steps={[]} go={go} />}
      </div>
    </div>
  );
}

function Calls({ choices, picked, pick }: { choices: string[]; picked: string | null; pick: (call: string) => void }) {
  return (
    <div class="row wrapping">
      {choices.map((call) => (
        <button
          key={call}
          type="button"
          class="button"
          data-choice={call}
          aria-pressed={call === picked}
          onClick={() => pick(call)}
        >
          <ActionLabel action={call} />
        </button>
      ))}
    </div>
  );
}

/** What the seat knew that the table does not show: the rules, held points, announcements and what a call means. */
function Known({ puzzle: { deal, shown, held }, step }: { puzzle: Puzzle; step: number }) {
  const { names } = useLooking();
  const by = (seat: Sent["Seat"], words: string) => t("news.by", { name: playerName(names, seat), words });
  const call = step <= deal.calls && deal.actions[step - 1];
  return (
    <section class="paper panel puzzle-known">
      <p class="help">{playedRulesName(deal.rules)}</p>
      {held > 0 && <p>{t("sheet.held.coming", { points: held })}</p>}
      {(shown.length ? shown : deal.declarations).map((said, place) => (
        <p key={place}>
          {by(said.seat, combinationName(said))} <CardChips cards={said.cards} />
        </p>
      ))}
      {deal.belotes.map(({ seat, word, card }) => (
        <p key={card}>
          {by(seat, t(`said.${word}`))} <CardChip card={card} />
        </p>
      ))}
      {call && (
        <div class="on-custom" role="status">
          <strong>{by(call.seat, actionName(call.action))}</strong>
          <CallMeaning calling={{ ...deal, calls: deal.actions }} place={step - 1} />
        </div>
      )}
    </section>
  );
}
