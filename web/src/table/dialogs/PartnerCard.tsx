import { cardOf, chosenCard, rememberChoice, type Subject, subjectsOf } from "../../conventions/cards";
import { callsInPlay, choiceMeaning } from "../../conventions/sentences";
import { listOf, t, tCode } from "../../i18n";
import { shortName } from "../../i18n/words";
import { Sentences } from "../../learn/parts";
import { Choice } from "../../shared/fields";
import { SEATS, sideOf, teamOf, teamsFor } from "../../shared/seats";
import { setup } from "../../shared/setup";
import type { Team } from "../../shared/types";
import { useTable } from "../context";

/** Both sides' partner cards. A player fills in their own side's, and anyone may read either. */
export function PartnerCards() {
  const { view } = useTable();
  const mine = !view.page.fixed && view.seat && teamOf(view.seat);
  return (
    <div class="stack partner-cards">
      {teamsFor(view.seat).map((team) =>
        team === mine ? <Ours key={team} team={team} /> : <Theirs key={team} team={team} />,
      )}
      <div class="option-groups">
        <details>
          <summary>{t("calls.all")}</summary>
          <Sentences of={callsInPlay(view.rules)} />
        </details>
      </div>
    </div>
  );
}

function Ours({ team }: { team: Team }) {
  const { view, session } = useTable();
  const card = chosenCard(view, team);
  const choose = async (subject: Subject, value: string) => {
    if (await session.ask("agreement", { [subject]: value })) rememberChoice(subject, value);
  };
  return (
    <section class="stack" data-card-of={team}>
      <p class="help">{t("card.help")}</p>
      {subjectsOf(view.rules).map((subject) => (
        <div key={subject} data-subject={subject}>
          <Choice<string>
            label={t(`card.${subject}`)}
            value={card[subject]}
            values={setup.conventions.choices[subject] ?? []}
            name={(value) => tCode(subject, value)}
            onChange={(value) => choose(subject, value)}
          />
          <div aria-live="polite">
            <p class="help">{choiceMeaning(subject, card[subject])}</p>
            <TooLate team={team} subject={subject} />
          </div>
        </div>
      ))}
    </section>
  );
}

function Theirs({ team }: { team: Team }) {
  const { view } = useTable();
  const [card, ours] = [chosenCard(view, team), chosenCard(view, teamsFor(view.seat)[0])];
  const names = SEATS.filter((seat) => teamOf(seat) === team).map((seat) => shortName(view.seats, seat));
  return (
    <section class="their-card" data-card-of={team}>
      <h3 class={`who ${sideOf(team, view.seat)}`}>{listOf(names)}</h3>
      {subjectsOf(view.rules).map((subject) => (
        <div key={subject} data-subject={subject}>
          <p>{t("news.by", { name: t(`card.${subject}`), words: tCode(subject, card[subject]) })}</p>
          {/* A choice that the reader shares is explained just above. */}
          {(!view.seat || team === teamOf(view.seat) || card[subject] !== ours[subject]) && (
            <p class="help">{choiceMeaning(subject, card[subject])}</p>
          )}
          <TooLate team={team} subject={subject} />
        </div>
      ))}
    </section>
  );
}

/** Says what the deal in play goes by, if the side's choice came too late for it. */
function TooLate({ team, subject }: { team: Team; subject: Subject }) {
  const { view } = useTable();
  const inForce = cardOf(view.page.agreements, team)[subject];
  if (inForce === chosenCard(view, team)[subject]) return null;
  return <p class="too-late">{t("card.too_late", { choice: tCode(subject, inForce) })}</p>;
}
