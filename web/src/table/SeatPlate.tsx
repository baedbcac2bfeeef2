import { CallLabel, CardChips } from "../cards/labels";
import { parseBid } from "../cards/notation";
import { StrainSign } from "../cards/Suit";
import { n, t, tCode } from "../i18n";
import { actionName, combinationName, playerName } from "../i18n/words";
import { Face } from "../players/Face";
import { Icon } from "../shared/Icon";
import { placeOf } from "../shared/places";
import { seatAfter, sideOf, teamOf } from "../shared/seats";
import { useServerNow } from "../shared/setup";
import type { Call, Seat, Sitter, View } from "../shared/types";
import { BotFace, type Mood } from "./BotFace";
import { useTable } from "./context";
import { DealerMark } from "./DealerMark";
import { cardsHeld } from "./dealing";
import { callOnShow, isDoubling } from "./speech";
import { tricksPlayed } from "./stage";
import { isJackForced, isSecondRound } from "./taking";

export function Avatar({ seat, sitter, mood }: { seat: Seat; sitter: Sitter | null; mood?: Mood }) {
  const { faces } = useTable().view.page;
  if (!sitter) return <Icon name="plus" />;
  if (sitter.bot || sitter.stand_in) return <BotFace seat={seat} mood={mood} />;
  return <Face face={faces[seat]} name={sitter.name} />;
}

export function absenceText(sitter: Sitter | null): string {
  if (!sitter) return t("seat.empty");
  return sitter.stand_in ? t("seat.stand_in") : sitter.away_since === null ? "" : t("seat.away");
}

export function Countdown({ deadline }: { deadline: number }) {
  const seconds = Math.max(0, Math.ceil(deadline - useServerNow(true)));
  return (
    <span class={seconds <= 5 ? "countdown urgent" : "countdown"} role="timer">
      {t("table.seconds", { seconds })}
    </span>
  );
}

/** A bot is glad of a trick that its side has just won. Its face never depends on its cards. */
function moodOf({ trick }: View, seat: Seat): Mood {
  return trick?.cards.length === 4 && trick.winner && teamOf(trick.winner) === teamOf(seat) ? "glad" : "calm";
}

export function SeatPlate({ seat }: { seat: Seat }) {
  const { view, open } = useTable();
  const sitter = view.seats[seat];
  const mine = seat === view.seat;
  const onTurn = view.turn === seat;
  const held = mine ? 0 : cardsHeld(view, seat);
  const classes = ["seat", `seat-${placeOf(seat, view.seat)}`, sideOf(teamOf(seat), view.seat), onTurn && "on-turn"];
  return (
    <section class={classes.filter(Boolean).join(" ")} data-seat={seat} aria-label={t(`seat.${seat}`)}>
      <div class="portrait">
        {Array.from({ length: held }, (_, place) => (
          <i key={place} class="back" style={{ "--place": place - (held - 1) / 2 }} />
        ))}
        <div class={absenceText(sitter) ? "avatar absent" : "avatar"}>
          <Avatar seat={seat} sitter={sitter} mood={moodOf(view, seat)} />
        </div>
        {view.dealer === seat && <DealerMark />}
        {view.seat === seatAfter(seat, 2) && (
          <button
            type="button"
            class="open-card"
            aria-label={t("card.title")}
            title={t("card.title")}
            onClick={() => open("partner_card")}
          >
            <Icon name="partnerCard" />
          </button>
        )}
      </div>
      <div class="nameplate text">
        <span class="name" dir="auto">
          {mine ? t(onTurn ? "table.your_turn" : "seat.you") : playerName(view.seats, seat)}
        </span>
        {sitter?.bot && <span class="unseen">{t("seat.bot", { level: tCode("level", sitter.bot) })}</span>}
        {onTurn && !mine && <span class="unseen">{t("seat.on_turn")}</span>}
        {absenceText(sitter) && <span class="caption">{absenceText(sitter)}</span>}
        {view.phase === "play" && view.contract?.taker === seat && <span class="caption">{t("seat.taker")}</span>}
        {onTurn && view.deadline !== null && <Countdown deadline={view.deadline} />}
      </div>
      <Speech seat={seat} />
    </section>
  );
}

function SpokenCall({ action }: Call) {
  if (isDoubling(action)) return <span class="bubble loud">{t(`action.${action}`)}</span>;
  return (
    <span class={action === "pass" ? "bubble quiet" : "bubble paper"}>
      <CallLabel action={action} />
    </span>
  );
}

/** A call of Belote. A second pass has its own word, or nobody would see that it had been said. */
function SpokenTake({ seat, action }: Call) {
  const { view } = useTable();
  const strain = parseBid(action)?.strain;
  const turn = view.calls.map((call) => call.seat).lastIndexOf(seat);
  if (!strain) {
    const again = isSecondRound(view.calls) && turn >= 4 && turn < 8;
    return <span class="bubble quiet">{t(again ? "take.pass_again" : "call.pass")}</span>;
  }
  return (
    <span class="bubble paper taking">
      <span class="call" role="img" aria-label={actionName(action)}>
        {t(turn === 0 && isJackForced(view) ? "take.forced" : "take.take")}
        <StrainSign strain={strain} />
      </span>
    </span>
  );
}

/** What this seat has just said. It is read off the view, so it is still there after a reload. */
function Speech({ seat }: { seat: Seat }) {
  const { view, open } = useTable();
  const own = <T extends { seat: Seat }>(items: T[]) => items.filter((item) => item.seat === seat);
  const call = callOnShow(view, seat);
  const place = view.calls.map((each) => each.seat === seat && each.action).lastIndexOf(call ?? "");
  const Spoken = view.turned ? SpokenTake : SpokenCall;
  const dealing = view.phase === "auction" && view.dealer === seat && !own(view.calls).length;
  const belote = own(view.belotes).find(({ card }) => view.trick?.cards.includes(card));
  const combinations = own([view.declarations, view.shown][tricksPlayed(view)] ?? []);
  return (
    <div class="speech text">
      {dealing && (
        <span class="caption" aria-hidden="true">
          {t("seat.dealer")}
        </span>
      )}
      {call && (
        <button
          type="button"
          class="spoken-call"
          aria-haspopup="dialog"
          title={t("auction.what")}
          onClick={() => open({ call: place })}
        >
          <Spoken key={own(view.calls).length} seat={seat} action={call} />
        </button>
      )}
      {belote && <p class="bubble golden">{t(`said.${belote.word}`)}</p>}
      {combinations.map((combination, place) => (
        <p key={`${place} ${combination.cards}`} class="bubble golden small">
          {combination.cards.length > 0 ? n(combination.points) : combinationName(combination)}
          {combination.cards.length > 0 && <CardChips cards={combination.cards} />}
        </p>
      ))}
    </div>
  );
}
