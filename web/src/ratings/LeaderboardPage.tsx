import { useReducer, useState } from "preact/hooks";
import { n, t, tCode } from "../i18n";
import { Face } from "../players/Face";
import { me } from "../players/me";
import { GameChoice } from "../rules/GameSwitch";
import type { Game } from "../rules/games";
import { lastGame } from "../rules/houseRules";
import { useFetched } from "../shared/fetched";
import { PageHeader } from "../shared/PageHeader";
import type { Sent } from "../shared/types";
import { BotFace } from "../table/BotFace";
import { MyRatings } from "./MyRatings";
import { Rating } from "./Rating";

type Leader = Sent["Leader"];

export function LeaderboardPage() {
  const [game, setGame] = useState(lastGame);
  const [edition, refresh] = useReducer<number, void>((count) => count + 1, 0);
  return (
    <main class="study narrow">
      <PageHeader title={t("leaderboard.title")} />
      <section class="paper panel stack">
        <GameChoice chosen={game} choose={setGame} />
        <Board game={game} edition={edition} />
      </section>
      {me.get() && <MyRatings onListed={refresh} />}
    </main>
  );
}

function Board({ game, edition }: { game: Game; edition: number }) {
  const [board, notice] = useFetched<Sent["Leaderboard"]>(`/page/leaderboard/${game}`, edition);
  if (!board) return <p role="status">{notice}</p>;
  const ranked = board.leaders.filter((leader) => !leader.provisional);
  const rankOf = ({ rating }: Leader) => 1 + ranked.findIndex((other) => other.rating === rating);
  // A lone player wants to see themselves among the bots, so provisional ratings are in the same list, without a rank.
  const rows = [
    ...board.leaders.map((leader) => ({
      rating: leader.rating,
      row: <PlayerRow leader={leader} rank={leader.provisional ? null : rankOf(leader)} />,
    })),
    ...Object.entries(board.anchors).map(([level, rating]) => ({
      rating,
      row: <BotRow level={level} rating={rating} />,
    })),
  ].sort((one, other) => other.rating - one.rating);
  return (
    <>
      {!board.leaders.length && <p>{t("leaderboard.empty")}</p>}
      <ol class="listing leaders">{rows.map(({ row }) => row)}</ol>
      <p class="help">
        {t("leaderboard.help")} {ranked.length < board.leaders.length && t("leaderboard.provisional")}
      </p>
    </>
  );
}

function PlayerRow({ leader, rank }: { leader: Leader; rank: number | null }) {
  return (
    <li data-leader aria-current={leader.mine || undefined}>
      <span class="place">{rank && n(rank)}</span>
      <span class="avatar us">
        <Face face={leader.face} name={leader.name} />
      </span>
      <p>
        <bdi class="label">{leader.name ?? t("me.nameless")}</bdi>
        <span class="help">{t("rating.matches", { count: leader.matches })}</span>
        {leader.mine && !leader.name && (
          <a class="link" href="/me">
            {t("leaderboard.name_me")}
          </a>
        )}
      </p>
      <Rating {...leader} />
    </li>
  );
}

function BotRow({ level, rating }: { level: string; rating: number }) {
  return (
    <li class="anchor">
      <span class="place" />
      <BotFace seat="N" />
      <p>{t("seat.bot", { level: tCode("level", level) })}</p>
      <Rating rating={rating} provisional={false} />
    </li>
  );
}
