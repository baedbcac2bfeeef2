import { n, t } from "../i18n";
import { shortName } from "../i18n/words";
import { Choice } from "../shared/fields";
import { roundFrom, SEATS, sideOf, teamOf } from "../shared/seats";
import { Board } from "./Board";
import { type Shown, useReview } from "./context";
import { Mark } from "./Mark";
import { PlayAgain } from "./PlayAgain";
import { Remark } from "./Remark";
import { homeOf, labelOf, voiceOf } from "./reader";
import { useKeys } from "./Stepper";
import { Story } from "./Story";
import { choicesOf, isFullyJudged, keyMoment, nextFault, type Steps } from "./verdicts";

const FLAGGED = ["mistake", "inaccuracy", "bad_luck"] as const;

/** What a deal opens on: its story, and then the worst moment of the seat that is followed. */
export function Opening({ shown }: { shown: Shown }) {
  const { result, deal, steps, asked, place } = shown;
  const reader = useReview();
  const { followed, names } = reader;
  // Until the seat's last verdict is in, a worse moment could replace this one, and would push down whatever is below.
  const waiting = followed !== null && !isFullyJudged(deal, steps, followed);
  const choices = followed && !waiting ? choicesOf(steps, followed) : [];
  const moment = keyMoment(choices);
  const step = moment?.step ?? 0;
  const go = (to: number) => place.enter({ deal: result.deal, step: to });
  useKeys({
    ArrowLeft: () => go(Math.max(0, step - 1)),
    ArrowRight: () => go(Math.min(deal.actions.length, step + 1)),
    KeyM: () => go(nextFault(choices, step) ?? step),
  });
  return (
    <>
      <div class="notes-column">
        <Story shown={shown} />
        {!followed && <Following />}
        {followed && moment && (
          <Remark
            shown={shown}
            step={step}
            title={t(`story.${moment.kind}.${voiceOf(reader, followed)}`, { name: shortName(names, followed) })}
          />
        )}
      </div>
      <div class={waiting ? "board-column waiting-below" : "board-column"}>
        <Board deal={deal} step={step} steps={steps} go={go} />
        <nav class="ways-in row" aria-label={t("review.steps")}>
          <button
            type="button"
            class={moment ? "button on-felt" : "button primary"}
            data-go="first"
            onClick={() => go(0)}
          >
            {t("story.from_the_start")}
          </button>
          <button type="button" class="button primary" data-go="moment" hidden={!moment} onClick={() => go(step)}>
            {t("story.from_here")}
          </button>
        </nav>
      </div>
      {!waiting && (
        <div class="notes-column">
          {followed && <Following />}
          <PlayAgain shown={shown} step={step} />
          {asked.answer && <Tally steps={steps} />}
        </div>
      )}
    </>
  );
}

function Following() {
  const reader = useReview();
  return (
    <section class="following paper panel">
      <Choice
        label={t("story.follow")}
        value={reader.followed}
        values={SEATS}
        name={(seat) => (seat ? labelOf(reader, seat) : "")}
        onChange={(seat) => seat && reader.follow(seat)}
      />
    </section>
  );
}

function Tally({ steps }: { steps: Steps }) {
  const reader = useReview();
  const home = homeOf(reader);
  return (
    <div class="paper panel">
      <table class="tally">
        <thead>
          <tr>
            <td />
            {roundFrom(home).map((seat) => (
              <th key={seat} scope="col" class={sideOf(teamOf(seat), home)}>
                <span class="caption who" dir="auto">
                  {labelOf(reader, seat)}
                </span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {FLAGGED.map((kind) => (
            <tr key={kind}>
              <th scope="row">
                <span aria-hidden="true">
                  <Mark verdict={kind} />
                </span>{" "}
                {t(`judged.${kind}`)}
              </th>
              {roundFrom(home).map((seat) => (
                <td key={seat}>{n(choicesOf(steps, seat).filter(({ verdict }) => verdict === kind).length)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
