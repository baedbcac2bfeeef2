import { CallLabel, CardChips } from "../cards/labels";
import { n, t, tCode } from "../i18n";
import { combinationName, playerName } from "../i18n/words";
import { Icon } from "../shared/Icon";
import { placeOf, playsOf, sideOf, teamOf } from "../shared/seats";
import { useServerNow } from "../shared/setup";
import type { Seat, Sitter, View } from "../shared/types";
import { BotFace, type Mood } from "./BotFace";
import { useTable } from "./context";
import { DealerMark } from "./DealerMark";
import { callOnShow, isDoubling } from "./speech";
import { tricksPlayed } from "./stage";

export function Avatar({ seat, sitter, mood }: { seat: Seat; sitter: Sitter | null; mood?: Mood }) {
  if (!sitter) return <Icon name="plus" />;
  if (sitter.bot || sitter.stand_in) return <BotFace seat={seat} mood={mood} />;
  const initial = sitter.name?.match(/[\p{L}\p{N}\p{Extended_Pictographic}]/u)?.[0];
  return initial ? <span aria-hidden="true">{initial.toUpperCase()}</span> : <Icon name="person" />;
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

function cardsHeld(view: View, seat: Seat): number {
  if (view.phase === "auction") return view.rules.two_stage ? 6 : 8;
  const played = view.trick && playsOf(view.trick).some((play) => play.seat === seat);
  return 8 - tricksPlayed(view) - Number(played);
}

/** A bot is glad of a trick that its side has just won. Its face never depends on its cards. */
function moodOf({ trick }: View, seat: Seat): Mood {
  return trick?.cards.length === 4 && trick.winner && teamOf(trick.winner) === teamOf(seat) ? "glad" : "calm";
}

export function SeatPlate({ seat }: { seat: Seat }) {
  const { view } = useTable();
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

function SpokenCall({ action }: { action: string }) {
  if (isDoubling(action)) return <p class="bubble loud">{t(`action.${action}`)}</p>;
  return (
    <p class={action === "pass" ? "bubble quiet" : "bubble paper"}>
      <CallLabel action={action} />
    </p>
  );
}

/** What this seat has just said. It is read off the view, so it is still there after a reload. */
function Speech({ seat }: { seat: Seat }) {
  const { view } = useTable();
  const own = <T extends { seat: Seat }>(items: T[]) => items.filter((item) => item.seat === seat);
  const call = callOnShow(view, seat);
  const dealing = view.phase === "auction" && view.dealer === seat && !call;
  const belote = own(view.belotes).find(({ card }) => view.trick?.cards.includes(card));
  const combinations = own([view.declarations, view.shown][tricksPlayed(view)] ?? []);
  return (
    <div class="speech text">
      {dealing && (
        <span class="caption" aria-hidden="true">
          {t("seat.dealer")}
        </span>
      )}
      {call && <SpokenCall key={own(view.calls).length} action={call} />}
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
