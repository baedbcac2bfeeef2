import { useState } from "preact/hooks";
import { t, tCode } from "../i18n";
import { playerName } from "../i18n/words";
import { rulesName } from "../rules/words";
import { IconButton } from "../shared/Icon";
import { placeOf } from "../shared/places";
import { Question } from "../shared/Question";
import { SEATS, sideOf, teamOf } from "../shared/seats";
import { chosenLevel } from "../shared/setup";
import type { Seat } from "../shared/types";
import { useTable } from "../table/context";
import { Avatar, absenceText } from "../table/SeatPlate";
import { type Sitting, useMayHost } from "./sitting";

/** The four chairs round the table, partners facing. */
export function Chairs({ sitting: { sit, claimed } }: { sitting: Sitting }) {
  const { view, session, open } = useTable();
  const mayHost = useMayHost();
  const [swapping, setSwapping] = useState<Seat | null>(null);
  const [freeing, setFreeing] = useState<Seat | null>(null);
  const swapWith = (seat: Seat) => {
    if (swapping && swapping !== seat) session.swap(swapping, seat);
    setSwapping(swapping ? null : seat);
  };
  const take = (seat: Seat) => (view.seat ? session.swap(view.seat, seat) : sit(seat));
  return (
    <div class="chairs" dir="ltr">
      <button type="button" class="little-felt" dir="auto" aria-live="polite" onClick={() => open("rules")}>
        {swapping ? t("lobby.swap_help") : rulesName(view.rules, view.page.rules_name)}
      </button>
      {SEATS.map((seat) => {
        const sitter = view.seats[seat];
        const seatName = t(`seat.${seat}`);
        const role = sitter?.bot
          ? tCode("level", sitter.bot)
          : seat === view.seat
            ? t("seat.you")
            : absenceText(sitter);
        const face = (
          <>
            <span class="avatar">
              <Avatar seat={seat} sitter={sitter} />
            </span>
            <strong dir="auto">
              {sitter ? playerName(view.seats, seat) : t(claimed === seat ? "lobby.sitting" : "lobby.sit")}
            </strong>
            <span class="help" dir="auto">
              {(sitter && role) || seatName}
            </span>
          </>
        );
        const classes = `chair at-${placeOf(seat, null)} ${sideOf(teamOf(seat), view.seat)}`;
        return (
          <div key={seat} class={swapping === seat ? `${classes} swapping` : classes} data-chair={seat}>
            {sitter && !swapping ? (
              <div class="face">{face}</div>
            ) : (
              <button
                type="button"
                class={sitter ? "face" : "face vacant"}
                disabled={claimed !== undefined && claimed !== seat}
                onClick={() => (swapping ? swapWith(seat) : take(seat))}
              >
                {face}
              </button>
            )}
            <div class="chair-tools">
              {!sitter && mayHost && (
                <IconButton
                  icon="bot"
                  label={t("lobby.bot_at", { seat: seatName })}
                  onClick={() => session.seatBot(seat, chosenLevel())}
                />
              )}
              {sitter && view.host && (
                <IconButton icon="swap" label={t("lobby.swap", { seat: seatName })} onClick={() => swapWith(seat)} />
              )}
              {sitter && (view.host || seat === view.seat) && (
                <IconButton
                  icon="close"
                  label={t("lobby.free_at", { seat: seatName })}
                  onClick={() => (sitter.bot ? session.free(seat) : setFreeing(seat))}
                />
              )}
            </div>
          </div>
        );
      })}
      {freeing && <Freeing seat={freeing} done={() => setFreeing(null)} />}
    </div>
  );
}

function Freeing({ seat, done }: { seat: Seat; done: () => void }) {
  const { view, session } = useTable();
  // The answer is about whoever sat there when the question was asked.
  const [asked] = useState(view);
  const own = seat === asked.seat;
  const answer = (yes: boolean) => {
    done();
    if (yes) session.free(seat, asked);
  };
  return (
    <Question
      title={t("lobby.free_at", { seat: t(`seat.${seat}`) })}
      text={own ? t("lobby.leave_question") : t("lobby.free_question", { name: playerName(asked.seats, seat) })}
      yes={t("lobby.free")}
      onAnswer={answer}
    />
  );
}
