import { Card } from "../cards/Card";
import { CallLabel, ContractLabel } from "../cards/labels";
import { cardOf } from "../cards/notation";
import type { LaidOut, Position } from "../coach/types";
import { direction, n, t } from "../i18n";
import { cardName, playerName, teamName } from "../i18n/words";
import { placeOf } from "../shared/places";
import { playsOf, roundFrom, sideOf, teamOf, teamsFor } from "../shared/seats";
import type { Seat } from "../shared/types";
import { BotFace } from "../table/BotFace";
import { DealerMark } from "../table/DealerMark";
import { useLooking } from "./context";
import { Flag } from "./Mark";
import { byWhom, homeOf, labelOf } from "./reader";
import { tookByStandIn } from "./standIns";
import type { Steps } from "./verdicts";

interface Props {
  deal: LaidOut;
  step: number;
  steps: Steps;
  go: (step: number) => void;
  /** Words across the table, which say that these cards were never played. */
  stamp?: string;
}

/** The table after `step` actions. Like a live table, it is not mirrored in a right-to-left language. */
export function Board({ deal, step, steps, go, stamp }: Props) {
  const reader = useLooking();
  const [viewer, home] = [reader.viewer, homeOf(reader)];
  const position = deal.positions[step] as Position;
  const { contract, points } = position;
  const [actor, judgement] = [deal.actions[step - 1]?.seat, steps[step - 1]?.judgement];
  const better = cardOf(judgement?.better ?? judgement?.open_best ?? "");
  return (
    <div class="board-frame">
      <section class={`board text-${direction()}`} dir="ltr" aria-label={t("table.tools")}>
        {contract && (
          <p class="board-contract paper text">
            <ContractLabel
              contract={contract}
              taker={byWhom(reader, contract.taker, tookByStandIn(contract, deal.actions))}
            />
          </p>
        )}
        {points && (
          <div class="board-points text" title={t("line.tricks")}>
            <small>{t("review.points")}</small>
            {teamsFor(home).map((team) => (
              <p key={team} class={sideOf(team, home)}>
                {teamName(team, reader.own)} <b>{n(points[team])}</b>
              </p>
            ))}
          </div>
        )}
        {roundFrom(viewer).map((seat) => (
          <Player
            key={seat}
            seat={seat}
            hand={position.hands[seat]}
            turned={deal.turned}
            dealer={seat === deal.dealer}
            acted={seat === actor}
            better={better}
          />
        ))}
        {step > deal.calls ? <Cards deal={deal} step={step} steps={steps} /> : <Calls {...{ deal, step, steps, go }} />}
        {stamp && <p class="stamp text">{stamp}</p>}
      </section>
    </div>
  );
}

interface PlayerProps {
  seat: Seat;
  hand: string[];
  /** Everyone saw who got this card, so it stays face up. */
  turned: string | null;
  dealer: boolean;
  acted: boolean;
  better: string | null;
}

function Player({ seat, hand, turned, dealer, acted, better }: PlayerProps) {
  const reader = useLooking();
  const { names, viewer, setViewer, allHands } = reader;
  const classes = `player player-${placeOf(seat, viewer)} ${sideOf(teamOf(seat), homeOf(reader))}`;
  const plate = (
    <>
      {names[seat]?.bot && <BotFace seat={seat} />}
      <span class="name" dir="auto">
        {labelOf(reader, seat)}
      </span>
      {dealer && <DealerMark />}
    </>
  );
  return (
    <div class={acted ? `${classes} acted` : classes} data-seat={seat}>
      {setViewer ? (
        <button
          type="button"
          class="plate"
          title={t("review.sit_at", { name: playerName(names, seat) })}
          aria-pressed={seat === viewer}
          onClick={() => setViewer(seat)}
        >
          {plate}
        </button>
      ) : (
        <div class="plate">{plate}</div>
      )}
      <div class="held">
        {hand.map((card, place) =>
          allHands || seat === viewer || card === turned ? (
            <div
              key={card}
              class={card === better ? "better" : undefined}
              role="img"
              aria-label={cardName(card)}
              data-held={card}
            >
              <Card card={card} />
            </div>
          ) : (
            <div key={place} class="face-down" />
          ),
        )}
      </div>
    </div>
  );
}

function Calls({ deal, step, steps, go }: Props) {
  const { names, viewer } = useLooking();
  const latest = new Map(deal.actions.slice(0, step).map((call, place) => [call.seat, { ...call, place }]));
  const taken = Boolean(deal.positions[step]?.points);
  return (
    <div class={deal.turned ? "spoken on-a-card" : "spoken"}>
      {deal.turned && !taken && (
        <div
          class="face-up"
          role="img"
          aria-label={t("news.by", { name: t("take_advice.turned"), words: cardName(deal.turned) })}
          data-turned={deal.turned}
        >
          <Card card={deal.turned} />
        </div>
      )}
      {[...latest.values()].map(({ seat, action, place }) => (
        <button key={place} type="button" class={`at-${placeOf(seat, viewer)}`} onClick={() => go(place + 1)}>
          <span class="unseen">{playerName(names, seat)} </span>
          <span class={`bubble paper text${place === step - 1 ? " latest" : ""}`}>
            <CallLabel action={action} />
            <Flag judgement={steps[place]?.judgement} />
          </span>
        </button>
      ))}
    </div>
  );
}

function Cards({ deal, step, steps }: Omit<Props, "go">) {
  const { names, viewer } = useLooking();
  const { trick } = deal.positions[step] as Position;
  if (!trick) return null;
  return (
    <div class="cross">
      {playsOf(trick).map(({ seat, card }) => {
        const won = trick.cards.length === 4 && seat === trick.winner;
        return (
          <div
            key={card}
            class={`at-${placeOf(seat, viewer)}${won ? " winning" : ""}`}
            role="img"
            aria-label={t("news.by", { name: playerName(names, seat), words: cardName(card) })}
          >
            <Card card={card} />
            <Flag judgement={steps.find((each) => each && cardOf(each.action) === card)?.judgement} />
          </div>
        );
      })}
    </div>
  );
}
