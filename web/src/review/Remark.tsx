import { outcomeName } from "../cards/contract";
import { ActionLabel, ContractLabel } from "../cards/labels";
import { cardOf } from "../cards/notation";
import { type Asked, Waiting } from "../coach/asking";
import { Figure } from "../coach/Figure";
import { Holding } from "../coach/Holding";
import type { Judgement, LaidOut, Review, Step } from "../coach/types";
import { listOf, n, t } from "../i18n";
import { combinationName, explanation, shortName, teamName } from "../i18n/words";
import { roundFrom, sideOf, teamOf, teamsFor } from "../shared/seats";
import type { Result } from "../shared/types";
import { useReview } from "./context";
import { heldNote } from "./heldNote";
import { Mark } from "./Mark";

const FLAGGED = ["mistake", "inaccuracy", "bad_luck"] as const;

/** What the coach says of the action just made. Before the first action, it sums up the whole deal. */
export function Remark(props: { deal: LaidOut; step: number; result: Result; asked: Asked<Review> }) {
  const { deal, step, result, asked } = props;
  const { names, viewer, contents, allHands } = useReview();
  const move = deal.actions[step - 1];
  const steps = asked.answer?.steps;
  const judgement = steps?.[step - 1]?.judgement;
  const verdict = move && steps && (judgement?.verdict ?? "forced");
  const declared = deal.declarations.filter(({ seat }) => seat === move?.seat);
  const belote = deal.belotes.find(({ card }) => card === cardOf(move?.action ?? ""));
  const held = heldNote(result, contents, viewer);
  // The board deals the other three cards as soon as someone takes, but the take was made on five.
  const took = move && deal.turned && step === deal.calls && result.contract && (allHands || move.seat === viewer);
  return (
    <section class="remark paper panel" data-verdict={verdict} aria-live={steps && "polite"}>
      {move ? (
        <h2>
          <span class={`who ${sideOf(teamOf(move.seat), viewer)}`}>{shortName(names, move.seat)}</span>
          <ActionLabel action={move.action} />
          {move.action === "declare" && <span class="badge">{listOf(declared.map(combinationName))}</span>}
          {belote && <span class="badge">{t(`said.${belote.word}`)}</span>}
          {verdict && (
            <span class={`judged ${verdict}`}>
              {judgement && (
                <span aria-hidden="true">
                  <Mark verdict={judgement.verdict} />
                </span>
              )}
              {t(`judged.${verdict}`)}
            </span>
          )}
        </h2>
      ) : (
        <Heading result={result} />
      )}
      {!move && held && <p class="help held-note">{held}</p>}
      {took && <Holding hand={deal.positions[0]?.hands[move.seat] ?? []} turned={deal.turned} />}
      {!steps && <Waiting asked={asked} />}
      {steps && !move && <Tally steps={steps} />}
      {judgement && <Reasons judgement={judgement} />}
      {verdict === "forced" && <p class="help">{t("review.forced")}</p>}
    </section>
  );
}

function Heading({ result }: { result: Result }) {
  const { contract, scores } = result;
  const { viewer } = useReview();
  if (!contract) return <h2>{t("result.passed_out")}</h2>;
  return (
    <h2>
      <ContractLabel contract={contract} />
      {outcomeName(result)}
      <span class="judged">
        {teamsFor(viewer).map((team) => (
          <span key={team} class={`who ${sideOf(team, viewer)}`}>
            {teamName(team, viewer)} {n(scores[team])}
          </span>
        ))}
      </span>
    </h2>
  );
}

function Tally({ steps }: { steps: Step[] }) {
  const { names, viewer } = useReview();
  return (
    <table class="tally">
      <thead>
        <tr>
          <td />
          {roundFrom(viewer).map((seat) => (
            <th key={seat} scope="col" class={sideOf(teamOf(seat), viewer)}>
              <span class="caption who" dir="auto">
                {shortName(names, seat)}
              </span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {FLAGGED.map((verdict) => (
          <tr key={verdict}>
            <th scope="row">
              <span aria-hidden="true">
                <Mark verdict={verdict} />
              </span>{" "}
              {t(`judged.${verdict}`)}
            </th>
            {roundFrom(viewer).map((seat) => (
              <td key={seat}>
                {n(steps.filter((step) => step.seat === seat && step.judgement?.verdict === verdict).length)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Reasons({ judgement }: { judgement: Judgement }) {
  const { names } = useReview();
  const { verdict, cost, error, better, reason, open_cost, open_best } = judgement;
  const unexplained = better
    ? t("review.figures", { points: Math.round(cost) })
    : t(verdict === "bad_luck" ? "review.bad_luck" : "review.sound");
  return (
    <>
      <p class="reason">{reason ? `${explanation(reason, names)}.` : unexplained}</p>
      <dl class="costs">
        <Cost label={t("review.known")} cost={cost} error={error} better={better} />
        {open_cost !== null && <Cost label={t("review.open")} cost={open_cost} better={open_best} />}
      </dl>
    </>
  );
}

function Cost({ label, cost, error, better }: { label: string; cost: number; error?: number; better: string | null }) {
  return (
    <div>
      <dt>{label}</dt>
      <dd>
        <Figure value={-cost} error={error} />
        {better && (
          <span class="instead">
            {t("review.better")} <ActionLabel action={better} />
          </span>
        )}
      </dd>
    </div>
  );
}
