import { outcomeName } from "../cards/contract";
import { ActionLabel, ContractLabel } from "../cards/labels";
import { useCoach, Waiting } from "../coach/asking";
import { Figure } from "../coach/Figure";
import type { Summary } from "../coach/types";
import { n, t } from "../i18n";
import { explanation, playerName, shortName, teamName } from "../i18n/words";
import { Icon } from "../shared/Icon";
import { roundFrom, sideOf, teamOf, teamsFor } from "../shared/seats";
import type { Seat } from "../shared/types";
import { BotFace } from "../table/BotFace";
import { hashOf } from "./address";
import { useReview } from "./context";
import { heldNote } from "./heldNote";
import { Mark } from "./Mark";

export function MatchSummary() {
  const { path, viewer } = useReview();
  const asked = useCoach<Summary>(`${path}/summary`);
  const summary = asked.answer;
  return (
    <div class="match-summary">
      <div class="players-column">
        {summary ? (
          roundFrom(viewer).map((seat) => <Player key={seat} seat={seat} summary={summary} />)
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
  const { names, viewer } = useReview();
  const { lost_per_deal, mistakes, costliest } = summary.players[seat];
  const most = Math.max(1, ...Object.values(summary.players).map((player) => player.lost_per_deal));
  return (
    <section class={`report paper panel ${sideOf(teamOf(seat), viewer)}`} data-player={seat}>
      <h2 class="who">
        {names[seat]?.bot && <BotFace seat={seat} />} {playerName(names, seat)}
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
          <dd>
            <Figure value={mistakes} />
          </dd>
        </div>
      </dl>
      <h3 class="help">{t(costliest.length ? "review.costliest" : "review.faultless")}</h3>
      <ol class="ways">
        {costliest.map(({ deal, step, action, better, verdict, cost, error, reason }) => (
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
                {reason && <span class="help">{explanation(reason, names)}.</span>}
              </p>
              <Figure value={-cost} error={error} />
            </a>
          </li>
        ))}
      </ol>
    </section>
  );
}

function Luck({ summary }: { summary: Summary }) {
  const { viewer } = useReview();
  return (
    <section class="luck paper panel">
      <h2>{t("review.luck")}</h2>
      <dl>
        {teamsFor(viewer).map((team) => (
          <div key={team} class={sideOf(team, viewer)}>
            <dt>{teamName(team, viewer)}</dt>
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
  const { contents, names, viewer } = useReview();
  return (
    <section class="paper panel">
      <h2>{t("review.deals")}</h2>
      <ol class="ways">
        {contents.results.map((result) => {
          const { deal, contract, scores } = result;
          const held = heldNote(result, contents, viewer);
          return (
            <li key={deal}>
              <a href={hashOf({ deal, step: 0 })}>
                <span class="help">{n(deal)}</span>
                <p>
                  {contract ? (
                    <ContractLabel contract={contract} taker={shortName(names, contract.taker)} />
                  ) : (
                    t("result.passed_out")
                  )}
                  {contract && <span class="help">{outcomeName(result)}</span>}
                  {held && <span class="help held-note">{held}</span>}
                </p>
                {teamsFor(viewer).map((team) => (
                  <span key={team} class={`who figure ${sideOf(team, viewer)}`}>
                    <span class="unseen">{teamName(team, viewer)}</span>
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
