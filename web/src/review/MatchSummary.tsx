import { outcomeName } from "../cards/contract";
import { ActionLabel, ContractLabel } from "../cards/labels";
import { useCoach, Waiting } from "../coach/asking";
import { Figure } from "../coach/Figure";
import type { Summary } from "../coach/types";
import { n, t } from "../i18n";
import { playerName, teamName } from "../i18n/words";
import { Icon } from "../shared/Icon";
import { roundFrom, sideOf, teamOf, teamsFor } from "../shared/seats";
import type { Seat } from "../shared/types";
import { BotFace } from "../table/BotFace";
import { hashOf } from "./address";
import { useReview } from "./context";
import { heldNote } from "./heldNote";
import { Mark } from "./Mark";
import { byWhom, homeOf } from "./reader";
import { ofStandIn, saidOf } from "./sentences";
import { peopleOf, standInsOf, tookByStandIn } from "./standIns";

export function MatchSummary() {
  const reader = useReview();
  const people = new URLSearchParams(peopleOf(reader).map((seat) => ["people", seat]));
  const asked = useCoach<Summary>(`${reader.path}/summary?${people}`);
  const summary = asked.answer;
  return (
    <div class="match-summary">
      <div class="players-column">
        {summary ? (
          roundFrom(reader.followed ?? "S").map((seat) => <Player key={seat} seat={seat} summary={summary} />)
        ) : (
          <div class="paper panel">
            <Waiting asked={asked} />
          </div>
        )}
      </div>
      <div class="stack">
        {summary && <Luck summary={summary} />}
        <Deals />
      </div>
    </div>
  );
}

function Player({ seat, summary }: { seat: Seat; summary: Summary }) {
  const reader = useReview();
  const { names, own, contents } = reader;
  const { lost_per_deal, mistakes, costliest } = summary.players[seat];
  const most = Math.max(1, ...Object.values(summary.players).map((player) => player.lost_per_deal));
  const shared = contents.results.some(({ deal }) => standInsOf(reader, deal).some((move) => move.seat === seat));
  return (
    <section class={`report paper panel ${sideOf(teamOf(seat), homeOf(reader))}`} data-player={seat}>
      <h2 class="who">
        {!peopleOf(reader).includes(seat) && <BotFace seat={seat} />}{" "}
        {seat === own ? t("seat.you") : playerName(names, seat)}
      </h2>
      <dl class="costs">
        <div>
          <dt>{t("review.lost_per_deal")}</dt>
          <dd>
            <Figure value={lost_per_deal} />
            <i class="bar" style={{ "--share": lost_per_deal / most }} />
          </dd>
        </div>
        <div>
          <dt>{t("review.mistakes")}</dt>
          <dd class="amount">{n(mistakes)}</dd>
        </div>
      </dl>
      {shared && <p class="help">{ofStandIn("part", seat, reader)}</p>}
      <h3 class="help">{t(costliest.length ? "review.costliest" : "review.faultless")}</h3>
      <ol class="ways">
        {costliest.map(({ deal, step, action, better, verdict, cost, reason, also, stakes }) => (
          <li key={`${deal} ${step}`}>
            <a href={hashOf({ deal, step: step + 1 })}>
              <Mark verdict={verdict} />
              <p>
                {t("result.deal", { number: deal }) + t("common.separator")}
                <span class="played">
                  <ActionLabel action={action} />
                </span>{" "}
                <span class="instead">
                  {t("review.better")} <ActionLabel action={better ?? action} />
                </span>
              </p>
              <Figure value={-cost} />
              {reason && <span class="help why">{saidOf([reason, also, stakes], reader)}</span>}
            </a>
          </li>
        ))}
      </ol>
    </section>
  );
}

function Luck({ summary }: { summary: Summary }) {
  const reader = useReview();
  const home = homeOf(reader);
  return (
    <section class="luck paper panel">
      <h2>{t("review.luck")}</h2>
      <dl>
        {teamsFor(home).map((team) => (
          <div key={team} class={sideOf(team, home)}>
            <dt>{teamName(team, reader.own)}</dt>
            <dd>
              <Figure value={summary.luck[team]} signed />
            </dd>
          </div>
        ))}
      </dl>
      <p class="help">{t("review.luck.help")}</p>
    </section>
  );
}

function Deals() {
  const reader = useReview();
  const [{ contents }, home] = [reader, homeOf(reader)];
  return (
    <section class="paper panel">
      <header class="deals-heading">
        <h2>{t("review.deals")}</h2>
        {teamsFor(home).map((team) => (
          <span key={team} class={`who ${sideOf(team, home)}`} aria-hidden="true">
            {teamName(team, reader.own)}
          </span>
        ))}
      </header>
      <ol class="ways">
        {contents.results.map((result) => {
          const { deal, contract, scores } = result;
          const held = heldNote(result, contents, reader.own);
          const standIn = Boolean(contract && tookByStandIn(contract, standInsOf(reader, deal)));
          return (
            <li key={deal}>
              <a href={hashOf({ deal })}>
                <span class="help deal-number">{n(deal)}</span>
                <p>
                  {contract ? (
                    <ContractLabel contract={contract} taker={byWhom(reader, contract.taker, standIn)} />
                  ) : (
                    t("result.passed_out")
                  )}
                  {contract && <span class="help">{outcomeName(result)}</span>}
                  {held && <span class="help held-note">{held}</span>}
                </p>
                {teamsFor(home).map((team) => (
                  <span key={team} class={`who figure ${sideOf(team, home)}`}>
                    <span class="unseen">{teamName(team, reader.own)}</span>
                    {n(scores[team])}
                  </span>
                ))}
                <Icon name="next" />
              </a>
            </li>
          );
        })}
      </ol>
      {contents.held_back && <p class="verdict">{t("review.held_back")}</p>}
    </section>
  );
}
