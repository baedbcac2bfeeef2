import { useState } from "preact/hooks";
import { EnteredConcours } from "../concours/online/Listings";
import { t } from "../i18n";
import { me } from "../players/me";
import { GameChoice } from "../rules/GameSwitch";
import type { Game } from "../rules/games";
import { useAwaited, useFetched } from "../shared/fetched";
import { Icon } from "../shared/Icon";
import { NoticePage, PageHeader } from "../shared/PageHeader";
import { useValue } from "../shared/store";
import type { Sent } from "../shared/types";
import { DuePuzzles } from "./DuePuzzles";
import { Figures } from "./Figures";
import { History } from "./History";

const LOOK_AGAIN_MS = 10_000;

export function ProgressPage() {
  return useValue(me) ? <OfPlayer /> : <Invitation />;
}

function OfPlayer() {
  const [first, notice] = useFetched<Sent["PastMatches"]>("/page/history");
  if (!first) return <NoticePage text={notice} />;
  const [latest] = first.matches;
  return latest ? <Progress first={first} latestGame={latest.game as Game} /> : <Invitation />;
}

/** The first answer always may, since a match that has only just ended may not be among the figures yet. */
function mayChange({ reviewing, unreviewed }: Sent["GameFigures"], repeats: number): boolean {
  return !repeats || (reviewing && unreviewed > 0);
}

function Progress({ first, latestGame }: { first: Sent["PastMatches"]; latestGame: Game }) {
  const [game, setGame] = useState(latestGame);
  const [figures, notice, repeats] = useAwaited(`/page/figures/${game}`, LOOK_AGAIN_MS, mayChange);
  const [puzzles] = useFetched<Sent["DuePuzzles"]>("/page/puzzles", repeats);
  return (
    <main class="study my-game">
      <PageHeader title={t("progress.title")} />
      <div class="my-figures">
        {puzzles && <DuePuzzles puzzles={puzzles} reviewing={figures?.reviewing !== false} />}
        <div class="paper panel game-picker">
          <GameChoice chosen={game} choose={setGame} />
          <p class="help" role="status">
            {figures ? t(figures.deals ? "progress.basis" : "progress.no_deal", { count: figures.deals }) : notice}
          </p>
          <a class="link to-history" href="#history">
            {t("history.title")}
          </a>
        </div>
        <EnteredConcours />
        {figures && figures.deals > 0 && <Figures figures={figures} game={game} />}
      </div>
      <History first={first} />
    </main>
  );
}

const PROMISES = [
  ["book", "history"],
  ["chart", "figures"],
  ["bulb", "puzzles"],
] as const;

function Invitation() {
  return (
    <main class="study narrow">
      <PageHeader title={t("progress.title")} />
      {me.get() && <EnteredConcours />}
      <section class="paper panel stack nothing-yet">
        <h2>{t("progress.empty")}</h2>
        <ul class="listing">
          {PROMISES.map(([icon, topic]) => (
            <li key={topic}>
              <Icon name={icon} />
              <p>{t(`progress.empty.${topic}`)}</p>
            </li>
          ))}
        </ul>
        <a class="button primary" href="/">
          {t("progress.empty.play")}
        </a>
      </section>
    </main>
  );
}
