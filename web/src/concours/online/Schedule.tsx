import { t } from "../../i18n";
import { dayOf } from "../../i18n/dates";
import { Icon } from "../../shared/Icon";
import { Clock } from "../Clock";
import { serverNow } from "../following";

/** Further off than this, a date says more than a countdown. */
const SOON = 3600;

/** In the reader's own time zone. */
export function startText(time: number): string {
  return dayOf(time, { weekday: "long", hour: "numeric", minute: "2-digit" });
}

/** When the next round is drawn by itself. */
export function NextDraw({ at, first }: { at: number | null; first: boolean }) {
  if (at === null) return null;
  const round = first ? "first" : "next";
  const soon = at - serverNow() < SOON;
  return (
    <div class="next-draw">
      {(first || !soon) && <p>{t(`online.starts.${round}`, { time: startText(at) })}</p>}
      {soon && <Clock endsAt={at} label={t("online.starts_in")} atZero={t(`online.starting.${round}`)} />}
    </div>
  );
}

export function CalendarLink({ id }: { id: string }) {
  return (
    <a class="button" href={`/page/concours/${id}/calendar`} data-do="calendar">
      <Icon name="calendar" /> {t("online.calendar")}
    </a>
  );
}

export function NextWeek({ address }: { address: string }) {
  return (
    <a class="button primary" href={address} data-go="next-week">
      <Icon name="calendar" /> {t("online.next_week")}
    </a>
  );
}
