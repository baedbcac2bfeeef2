import { useState } from "preact/hooks";
import { t, tCode } from "../../i18n";
import { playerName } from "../../i18n/words";
import { Invitation, SeatCode } from "../../lobby/Invitation";
import { NameField, type Sitting, useMayHost, useSitting } from "../../lobby/sitting";
import { BlockButton, type Company, isQuick, useCompany } from "../../quick/AtTable";
import { withRatingWarning } from "../../ratings/RatingChange";
import { Confirmed } from "../../shared/fields";
import { roundFrom, sideOf, teamOf } from "../../shared/seats";
import { chosenLevel } from "../../shared/setup";
import { attempt } from "../../shared/Toasts";
import type { Seat } from "../../shared/types";
import { StandInButton, TakeSeatBack, useKeptSeat } from "../Banner";
import { useTable } from "../context";
import { Avatar, absenceText } from "../SeatPlate";

/** Who sits where, and everything that can be done about it once the match is under way. */
export function Players() {
  const { view, session } = useTable();
  const [transfer, setTransfer] = useState<{ code: string; life: number } | null>(null);
  const sitting = useSitting();
  const company = useCompany();
  const seats = roundFrom(view.seat ?? "S");
  if (transfer && view.seat) return <SeatCode {...transfer} />;
  return (
    <div class="stack">
      {!view.seat && seats.some((seat) => !view.seats[seat]) && <NameField sitting={sitting} />}
      <ul class="listing players">
        {seats.map((seat) => (
          <Player key={seat} seat={seat} sitting={sitting} company={company} />
        ))}
      </ul>
      {view.seat && (
        <button type="button" class="button" onClick={() => attempt(session.offerTransfer().then(setTransfer))}>
          {t("transfer.ask")}
        </button>
      )}
      {!isQuick(view) && (
        <>
          <h3>{t("invite.title")}</h3>
          <Invitation />
        </>
      )}
    </div>
  );
}

function Player({ seat, sitting: { sit, claimed }, company }: { seat: Seat; sitting: Sitting; company: Company }) {
  const { view, session } = useTable();
  const mayHost = useMayHost();
  const kept = useKeptSeat();
  const sitter = view.seats[seat];
  const started = view.phase !== "lobby";
  // A quick match has no rematch, so once it is over there is nothing to leave.
  const settled = isQuick(view) && view.phase === "over";
  const leaving = isQuick(view)
    ? t("quick.leave_question")
    : withRatingWarning(t(started ? "players.leave_question" : "lobby.leave_question"), view);
  const facts = [
    (sitter?.name || sitter?.bot) && t(`seat.${seat}`),
    seat === view.seat && t("seat.you"),
    sitter?.bot && t("seat.bot", { level: tCode("level", sitter.bot) }),
    sitter?.host && t("seat.host"),
    absenceText(sitter),
  ];
  return (
    <li data-player={seat}>
      <span class={`avatar ${sideOf(teamOf(seat), view.seat)}`}>
        <Avatar seat={seat} sitter={sitter} />
      </span>
      <p>
        <strong>{playerName(view.seats, seat)}</strong>
        <span class="help">{facts.filter(Boolean).join(t("common.separator"))}</span>
      </p>
      {!sitter && !view.seat && (
        <button type="button" class="button primary" disabled={claimed !== undefined} onClick={() => sit(seat)}>
          {t(claimed === seat ? "lobby.sitting" : "lobby.sit")}
        </button>
      )}
      {!sitter && mayHost && (
        <button type="button" class="button" onClick={() => session.seatBot(seat, chosenLevel())}>
          {t("lobby.seat_bot")}
        </button>
      )}
      <BlockButton seat={seat} company={company} />
      {kept === seat && <TakeSeatBack />}
      {started && sitter?.away_since && !sitter.stand_in && <StandInButton seat={seat} />}
      {sitter && !settled && (seat === view.seat || view.host) && (
        <Confirmed
          question={seat === view.seat ? leaving : t("players.free_question")}
          onConfirm={() => session.free(seat, view)}
        >
          {t(seat === view.seat ? "lobby.leave" : "lobby.free")}
        </Confirmed>
      )}
    </li>
  );
}
