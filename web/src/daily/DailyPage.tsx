import { useState } from "preact/hooks";
import { Figure } from "../coach/Figure";
import { language, t } from "../i18n";
import { me } from "../players/me";
import { GameChoice } from "../rules/GameSwitch";
import { GAMES, type Game } from "../rules/games";
import { lastGame } from "../rules/houseRules";
import { gameName } from "../rules/words";
import { goTo } from "../shared/addresses";
import { replaceAddress } from "../shared/back";
import { useFetched } from "../shared/fetched";
import { useLeaving } from "../shared/leaving";
import { NoticePage, PageHeader } from "../shared/PageHeader";
import { useValue } from "../shared/store";
import type { Sent } from "../shared/types";
import { type Attempt, dailyAddress, dayName, playToday, progressOf, rankOf } from "./attempts";
import { Heading } from "./Heading";
import { MyShares } from "./MyShares";
import { Results } from "./Results";

/** Today's deals or, with a `table`, the results of the attempt that was played there. */
export function DailyPage({ table }: { table: string }) {
  // The profile is read again when the page comes back into view, by when it may be another day.
  const [today, notice] = useFetched<Sent["Today"]>("/page/daily", useValue(me));
  if (!today) return <NoticePage text={notice} />;
  const time = new Date(today.ends_at * 1000).toLocaleTimeString(language(), { timeStyle: "short" });
  return (
    <main class="study narrow">
      <PageHeader title={t("daily.title")} />
      {table ? (
        <>
          <Results table={table} today={today} />
          <a class="button on-felt" href="/daily">
            {t("daily.to_today")}
          </a>
        </>
      ) : (
        <>
          <ChosenGame today={today} />
          <Earlier attempts={today.earlier} />
          <MyShares />
        </>
      )}
      <p class="next-deals">{t("daily.next", { time })}</p>
    </main>
  );
}

function ChosenGame({ today }: { today: Sent["Today"] }) {
  const [game, setGame] = useState(GAMES.find((each) => location.search === `?game=${each}`) ?? lastGame());
  const choose = (chosen: Game) => {
    setGame(chosen);
    replaceAddress(dailyAddress(chosen));
  };
  const attempt = today.attempts[game];
  return (
    <>
      <div class="paper day-games">
        <GameChoice chosen={game} choose={choose} />
      </div>
      {attempt && attempt.score !== null ? (
        <Results key={game} table={attempt.table} today={today} />
      ) : (
        <Invitation game={game} today={today} />
      )}
    </>
  );
}

function Invitation({ game, today }: { game: Game; today: Sent["Today"] }) {
  const [leaving, leave] = useLeaving();
  const attempt = today.attempts[game];
  return (
    <section class="paper panel stack">
      <Heading game={game} day={today.day} streak={today.streak} />
      <p>{t("daily.about")}</p>
      <p class="help">{t("daily.aim")}</p>
      {attempt && <p class="verdict">{progressOf(attempt)}</p>}
      <button
        type="button"
        class="button primary"
        data-do="daily"
        disabled={leaving}
        onClick={() => (attempt ? goTo(`/t/${attempt.table}`) : leave(playToday(game)))}
      >
        {t(attempt ? "matches.resume" : "daily.play")}
      </button>
    </section>
  );
}

function Earlier({ attempts }: { attempts: Attempt[] }) {
  if (!attempts.length) return null;
  return (
    <section class="paper panel">
      <h2>{t("daily.earlier")}</h2>
      <ul class="listing">
        {attempts.map((attempt) => (
          <EarlierAttempt key={attempt.table} attempt={attempt} />
        ))}
      </ul>
    </section>
  );
}

function EarlierAttempt({ attempt }: { attempt: Attempt }) {
  const { game, day, table, score } = attempt;
  const rank = rankOf(attempt);
  return (
    <li>
      <p>
        <strong>{gameName(game) + t("common.separator") + dayName(day)}</strong>
        <span class="help">{score === null ? progressOf(attempt) : rank && t("daily.ranked", rank)}</span>
      </p>
      {score === null ? (
        <button type="button" class="button" onClick={() => goTo(`/t/${table}`)}>
          {t("matches.resume")}
        </button>
      ) : (
        <>
          <Figure value={score} signed />
          <a class="button" href={`/daily/${table}`}>
            {t("daily.see")}
          </a>
        </>
      )}
    </li>
  );
}
