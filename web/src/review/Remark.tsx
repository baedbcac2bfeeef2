import { ActionLabel } from "../cards/labels";
import { cardOf } from "../cards/notation";
import { Waiting } from "../coach/asking";
import { Holding } from "../coach/Holding";
import type { Move } from "../coach/types";
import { CallMeaning } from "../conventions/CallMeaning";
import { listOf, t } from "../i18n";
import { combinationName } from "../i18n/words";
import { sideOf, teamOf } from "../shared/seats";
import { type Shown, useReview } from "./context";
import { Mark } from "./Mark";
import { Reasons } from "./Reasons";
import { homeOf, labelOf } from "./reader";
import { ofStandIn } from "./sentences";

/** What the coach says of the action that leads to `step`. */
export function Remark({ shown, step, title }: { shown: Shown; step: number; title?: string }) {
  const { result, deal, steps, asked, place } = shown;
  const reader = useReview();
  const { viewer, allHands } = reader;
  const move = deal.actions[step - 1] as Move;
  const judgement = steps[step - 1]?.judgement;
  const verdict = steps[step - 1] ? (judgement?.verdict ?? "forced") : undefined;
  const declared = deal.declarations.filter(({ seat }) => seat === move.seat);
  const belote = deal.belotes.find(({ card }) => card === cardOf(move.action));
  // The board deals the other three cards as soon as someone takes, but the take was made on five.
  const took = deal.turned && step === deal.calls && result.contract && (allHands || move.seat === viewer);
  // A deal's story leaves this out, to keep the worst moment short.
  const meaning = step <= deal.calls && !title && (
    <div class="on-custom">
      <strong>{t("review.shows")}</strong>
      <CallMeaning calling={{ ...deal, calls: deal.actions }} place={step - 1} />
    </div>
  );
  return (
    <section class="remark paper panel" data-verdict={verdict} aria-live={verdict && "polite"}>
      <h2>
        {title ? (
          <>
            {title} <ActionLabel action={move.action} />
          </>
        ) : (
          <Made move={move} />
        )}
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
      {move.standIn && <p class="help">{ofStandIn("action", move.seat, reader)}</p>}
      {took && <Holding hand={deal.positions[0]?.hands[move.seat] ?? []} turned={deal.turned} />}
      {!verdict && <Waiting asked={asked} />}
      {verdict === "forced" && <p class="help">{t("review.forced")}</p>}
      {judgement ? (
        <Reasons judgement={judgement} showLine={() => place.enter({ deal: result.deal, step, line: 1 })}>
          {meaning}
        </Reasons>
      ) : (
        meaning
      )}
    </section>
  );
}

/** Who did what. */
export function Made({ move: { seat, action, standIn } }: { move: Move }) {
  const reader = useReview();
  return (
    <>
      <span class={`who ${sideOf(teamOf(seat), homeOf(reader))}`}>{labelOf(reader, seat, standIn)}</span>
      <ActionLabel action={action} />
    </>
  );
}
