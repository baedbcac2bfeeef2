import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import { shortName } from "../i18n/words";
import { dutyNow, isLearner } from "../learn/steps";
import { isLocal } from "../offline/ids";
import { useOnItsOwn } from "../offline/reach";
import { Retry, useTrouble } from "../offline/Status";
import { addressOf } from "../shared/addresses";
import { keptSeat, takeSeatBack } from "../shared/claims";
import { myTables } from "../shared/myTables";
import { SEATS } from "../shared/seats";
import { useServerNow } from "../shared/setup";
import { useValue } from "../shared/store";
import { attempt, useAlreadySaid } from "../shared/Toasts";
import type { Seat, View } from "../shared/types";
import { useTable } from "./context";

function Strip({ children, kind = "" }: { children: ComponentChildren; kind?: string }) {
  const ref = useRef<HTMLDivElement>(null);
  // Toasts are outside the table's grid, so they must be told how far the banner's row has pushed the rest down.
  useLayoutEffect(() => {
    const [strip, { style }] = [ref.current as HTMLElement, document.documentElement];
    const observer = new ResizeObserver(() => {
      const inOwnRow = getComputedStyle(strip).gridRowStart === "banner";
      style.setProperty("--banner-row", `${inOwnRow ? strip.offsetHeight + 4 : 0}px`);
    });
    observer.observe(strip);
    return () => {
      observer.disconnect();
      style.removeProperty("--banner-row");
    };
  }, []);
  return (
    <div ref={ref} class={`banner text ${kind}`} role="status">
      {children}
    </div>
  );
}

/** Whether the table is waiting for this seat. */
function isAwaited(view: View, seat: Seat): boolean {
  if (view.phase === "ready") return !view.seats[seat]?.ready;
  return view.turn === seat || view.phase === "shuffle";
}

export function StandInButton({ seat }: { seat: Seat }) {
  const { view, session } = useTable();
  const now = useServerNow(true);
  const seconds = Math.ceil((view.seats[seat]?.away_since ?? now) + view.page.absence - now);
  if (view.page.fixed || (!view.seat && !view.host)) return null;
  return (
    <button type="button" class="button" disabled={seconds > 0} onClick={() => session.ask(`stand-in/${seat}`)}>
      {seconds > 0 ? t("banner.stand_in_soon", { seconds }) : t("banner.stand_in")}
    </button>
  );
}

/** The seat that this visitor left to a bot, while they may still take it back. */
export function useKeptSeat(): Seat | null {
  const { view } = useTable();
  useValue(myTables);
  return view.seat ? null : keptSeat(view.id, view.page.kept_seats);
}

export function TakeSeatBack() {
  const { view } = useTable();
  const claiming = Boolean(useValue(myTables)[view.id]?.claim);
  return (
    <button type="button" class="button primary" disabled={claiming} onClick={() => attempt(takeSeatBack(view.id))}>
      {t("banner.take_seat_back")}
    </button>
  );
}

/** A player who has the game on their device is shown the way to it. This table waits for them. */
function NoServer() {
  return (
    <Strip kind="alarming">
      <span>{t("connection.lost")}</span>
      {useOnItsOwn() && (
        <a class="button" href={addressOf("/")} data-go="offline">
          {t("away.other_match")}
        </a>
      )}
    </Strip>
  );
}

/** A strip that says why the game is not moving, and offers what can be done about it. */
export function Banner() {
  const { view, session, open } = useTable();
  const kept = useKeptSeat();
  const [status, trouble, local] = [useValue(session.connection.status), useTrouble(), isLocal(view.id)];
  useAlreadySaid(local ? trouble?.text : undefined);
  if (local && trouble) {
    return (
      <Strip kind="alarming">
        <span>{trouble.text}</span>
        {trouble.retry && <Retry onClick={trouble.retry} />}
      </Strip>
    );
  }
  if (status === "lost") return local ? <Strip kind="alarming">{t("connection.opening")}</Strip> : <NoServer />;
  if (view.phase === "lobby") return null;
  if (kept) {
    return (
      <Strip>
        <span>{t("banner.left")}</span>
        <TakeSeatBack />
      </Strip>
    );
  }
  const empty = SEATS.find((seat) => !view.seats[seat]);
  if (empty) {
    return (
      <Strip>
        {t("banner.empty", { seat: t(`seat.${empty}`) })}
        <button type="button" class="button primary" onClick={() => open("players")}>
          {t("banner.fill")}
        </button>
      </Strip>
    );
  }
  if (view.phase === "over") return null;
  if (view.seat && view.seats[view.seat]?.stand_in) {
    return (
      <Strip>
        {t("banner.replaced")}
        <button type="button" class="button primary" onClick={() => session.ask("resume")}>
          {t("banner.resume")}
        </button>
      </Strip>
    );
  }
  if (view.paused) return <Strip>{t("banner.paused")}</Strip>;
  const duty = isLearner(view) && dutyNow(view);
  if (duty) return <Strip kind="duty">{duty}</Strip>;
  const absent = SEATS.find(
    (seat) => view.seats[seat]?.away_since && !view.seats[seat].stand_in && isAwaited(view, seat),
  );
  if (!absent || absent === view.seat || view.deadline !== null) return null;
  return (
    <Strip>
      <span>{t("banner.away", { name: shortName(view.seats, absent) })}</span>
      <StandInButton seat={absent} />
    </Strip>
  );
}
