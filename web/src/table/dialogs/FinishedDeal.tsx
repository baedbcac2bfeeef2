import { useState } from "preact/hooks";
import { ActionLabel, CardChip, CardChips } from "../../cards/labels";
import { CallButton, type Calling, CallMeaning } from "../../conventions/CallMeaning";
import { cardOf } from "../../conventions/cards";
import { cardSummary } from "../../conventions/sentences";
import { FairnessLine } from "../../fairness/Fairness";
import { t } from "../../i18n";
import { botReason, playerName, shortName, teamName } from "../../i18n/words";
import { roundFrom, seatAfter, sideOf, teamOf, teamsFor } from "../../shared/seats";
import { useValue } from "../../shared/store";
import type { ByTeam, ExplainedAction, OpenDeal, Seat } from "../../shared/types";
import { useTable } from "../context";
import { headlineOf } from "../results/headline";
import { Masthead } from "../results/Masthead";
import { ReviewLink } from "../results/ReviewLink";
import { ContractTaken, Working } from "../results/Working";
import { callingName, turnedGoesTo } from "../taking";

/** A deal once it is over: the hands, every action with the bots' reasons, and the sum. */
export function FinishedDeal({ number }: { number: number }) {
  const { view, session } = useTable();
  const line = useValue(session.scoreboard)[number - 1];
  if (!line) return <p>{t("connection.opening")}</p>;
  const { result, open } = line;
  return (
    <div class="stack">
      <Masthead id="deal-title" headline={{ ...headlineOf(result, open && tricksWon(open), view.seat), feat: false }}>
        {result.contract && <ContractTaken contract={result.contract} />}
      </Masthead>
      {open && <ReviewLink deal={number} />}
      {open ? <Cards deal={open} taker={result.contract?.taker} /> : <p class="verdict">{t("deal.held_back")}</p>}
      <Working result={result} totals={line.totals} holding={line} />
      <FairnessLine verdict={line.verdict} />
    </div>
  );
}

function tricksWon({ tricks }: OpenDeal): ByTeam {
  const NS = tricks.filter(({ winner }) => winner && teamOf(winner) === "NS").length;
  return { NS, EW: tricks.length - NS };
}

function Name({ seat }: { seat: Seat }) {
  const { view } = useTable();
  return (
    <span dir="auto" class={`who ${sideOf(teamOf(seat), view.seat)}`}>
      {playerName(view.seats, seat)}
    </span>
  );
}

/** Belote's turned card, and with it the rest of the stock if nobody took. */
function Stock({ stock: [turned, ...rest], taker }: { stock: string[]; taker?: Seat }) {
  const { view } = useTable();
  if (!turned) return null;
  return (
    <>
      <p>
        {taker ? turnedGoesTo(view, taker) : t("take.turned")} <CardChip card={turned} />
      </p>
      {!taker && (
        <p>
          {t("take.undealt")} <CardChips cards={rest} />
        </p>
      )}
    </>
  );
}

function Cards({ deal, taker }: { deal: OpenDeal; taker?: Seat }) {
  const { view } = useTable();
  const play = deal.actions.slice(deal.calls);
  const calls = deal.actions.slice(0, deal.calls);
  const calling = { rules: view.rules, agreements: deal.agreements, turned: deal.stock[0] ?? null, calls };
  const ends = deal.tricks.map((trick) => 1 + play.findIndex(({ action }) => action.split("/")[0] === trick.cards[3]));
  return (
    <>
      <ul class="hands">
        {roundFrom(seatAfter(deal.dealer)).map((seat) => (
          <li key={seat}>
            <Name seat={seat} />
            <CardChips cards={deal.hands[seat]} />
          </li>
        ))}
      </ul>
      <Stock stock={deal.stock} taker={taker} />
      {teamsFor(view.seat).map((team) => {
        const card = deal.agreements[team] && cardOf(deal.agreements, team);
        const words = card && cardSummary(card, view.rules);
        return (
          words && (
            <p key={team} class="help" data-card-of={team}>
              {t("card.changed", { team: teamName(team, view.seat), words })}
            </p>
          )
        );
      })}
      <div class="option-groups">
        <details>
          <summary>{callingName(view)}</summary>
          <Explained actions={calls} calling={calling} />
        </details>
        {deal.tricks.map(({ cards, winner }, place) => (
          <details key={cards[0]}>
            <summary>
              <span class="unseen">{t("deal.trick", { number: place + 1 })}</span>
              <CardChips cards={cards} />
              {winner && <span class="help">{t("table.trick_to", { name: shortName(view.seats, winner) })}</span>}
            </summary>
            <Explained actions={play.slice(ends[place - 1] ?? 0, ends[place])} />
          </details>
        ))}
      </div>
    </>
  );
}

/** Actions with the bots' reasons. If they are the calls of a `calling`, each can be tapped for its meaning. */
function Explained({ actions, calling }: { actions: ExplainedAction[]; calling?: Calling }) {
  const { view } = useTable();
  const [chosen, choose] = useState<number | null>(null);
  return (
    <ol class="explained">
      {actions.map(({ seat, action, reason }, place) => (
        <li key={place}>
          <Name seat={seat} />
          <span>
            {calling ? (
              <CallButton
                call={{ seat, action }}
                name={playerName(view.seats, seat)}
                chosen={place === chosen}
                onClick={() => choose(place === chosen ? null : place)}
              />
            ) : (
              <ActionLabel action={action} />
            )}
          </span>
          <span class="help">{reason && botReason(reason.code, reason.params, view.seats)}</span>
          {calling && (
            <div aria-live="polite">{place === chosen && <CallMeaning calling={calling} place={place} />}</div>
          )}
        </li>
      ))}
    </ol>
  );
}
