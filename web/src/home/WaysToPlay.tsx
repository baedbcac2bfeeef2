import type { ComponentChildren } from "preact";
import { Figure } from "../coach/Figure";
import { type Attempt, dailyAddress, progressOf, rankOf } from "../daily/attempts";
import { n, t } from "../i18n";
import { me } from "../players/me";
import { useWaitingCounts } from "../quick/counts";
import { presetsOf } from "../rules/games";
import { lastGame } from "../rules/houseRules";
import { useFetched } from "../shared/fetched";
import { Icon, type IconName } from "../shared/Icon";
import { useValue } from "../shared/store";
import type { Sent } from "../shared/types";

const COUNTS_MS = 10_000;

/** The ways to play the chosen game, other than alone with bots. */
export function WaysToPlay({ opening, invite }: { opening: boolean; invite: () => void }) {
  return (
    <div class="paper ways-to-play">
      <TodaysDeals />
      <button type="button" data-way="friends" disabled={opening} onClick={invite}>
        <Way icon="people" title={t("home.invite")} note={t("home.invite.help")} />
      </button>
      <QuickMatch />
    </div>
  );
}

export function Way(props: { icon: IconName; title: string; note: ComponentChildren; children?: ComponentChildren }) {
  return (
    <>
      <span class="emblem">
        <Icon name={props.icon} />
      </span>
      <span class="way-words">
        <strong>{props.title}</strong> <span class="help">{props.note}</span>
      </span>
      {props.children || <Icon name="next" />}
    </>
  );
}

function TodaysDeals() {
  const player = useValue(me);
  const [today] = useFetched<Sent["Today"]>(player && "/page/daily", player);
  const [attempt, streak] = [today?.attempts[lastGame()], today?.streak ?? 0];
  const streakInWords = t("daily.streak", { count: streak });
  return (
    <a data-way="daily" href={attempt?.score === null ? `/t/${attempt.table}` : dailyAddress(lastGame())}>
      <Way icon="calendar" title={t("daily.title")} note={attempt ? <SoFar attempt={attempt} /> : t("home.daily.help")}>
        {streak > 0 && (
          <span class="days-running" role="img" aria-label={streakInWords} title={streakInWords}>
            <Icon name="flame" />
            {n(streak)}
          </span>
        )}
      </Way>
    </a>
  );
}

function SoFar({ attempt }: { attempt: Attempt }) {
  if (attempt.score === null) return <b>{progressOf(attempt)}</b>;
  const rank = rankOf(attempt);
  return (
    <b>
      <Figure value={attempt.score} signed />
      {t("common.separator")}
      {rank ? t("daily.ranked", rank) : t("daily.results")}
    </b>
  );
}

function QuickMatch() {
  const waiting = useWaitingCounts(COUNTS_MS);
  const count = presetsOf(lastGame()).reduce((sum, preset) => sum + (waiting[preset] ?? 0), 0);
  const note = count ? <b>{t("home.quick.waiting", { count })}</b> : t("home.quick.help");
  return (
    <a data-way="quick" href="/quick">
      <Way icon="bolt" title={t("quick.title")} note={note} />
    </a>
  );
}
