// Where a team stands, on its own page.
import { isolate, type Key, listOf, n, t } from "../i18n";
import { Icon } from "../shared/Icon";
import { PageHeader } from "../shared/PageHeader";
import type { Game, TeamView } from "./types";
import { pointsText, stageName, winsText } from "./words";

export function TeamHeader({ view: { name, team } }: { view: TeamView }) {
  return (
    <>
      <PageHeader title={name} />
      <p class="concours-terms own-team">{t("concours.own", { number: team.id, name: isolate(team.name) })}</p>
    </>
  );
}

export function ToAll({ id }: { id: string }) {
  return (
    <a class="button on-felt" href={`/concours/${id}`}>
      <Icon name="podium" /> {t("concours.to_all")}
    </a>
  );
}

export function namesAt(game: Game, teams: number[] = []): string {
  return listOf(teams.map((each) => isolate(game.names[each] ?? "")));
}

export function roundOf({ round, knockout }: TeamView): string {
  if (!knockout) return t("concours.round", { number: round });
  if (knockout.consolante) return t("concours.consolante");
  return knockout.left < 2 ? t("concours.knockout") : stageName(knockout.left);
}

export function waitingText({ over, team, round, bye, game, knockout }: TeamView): Key {
  if (over) return "concours.wait.over";
  if (team.withdrawn) return "concours.wait.withdrawn";
  if (!round) return "concours.wait.first";
  const lost = game?.at.scores && (game.at.scores[game.side] ?? 0) <= (game.at.scores[1 - game.side] ?? 0);
  if (knockout && (knockout.left < 3 || lost)) return "concours.wait.done";
  if (bye) return knockout ? "concours.wait.through" : "concours.wait.bye";
  return game ? "concours.wait.next" : "concours.wait.late";
}

export function Rank({ view: { placing, field, over, online } }: { view: TeamView }) {
  if (!placing) return null;
  const { rank = 0, wins = 0, points = 0, conceded = 0 } = placing;
  return (
    <section class="paper panel own-rank">
      <h2>{t(over ? "concours.rank.final" : "concours.rank.so_far")}</h2>
      <p>
        <strong>{n(rank)}</strong> {t("concours.rank.of", { count: field })}
      </p>
      <p class="help">
        {online?.duplicate
          ? t("online.rank.sum", { wins: winsText(wins), points: `\u2066${pointsText(points, true)}\u2069` })
          : t("concours.rank.sum", { wins: winsText(wins), points, conceded })}
      </p>
    </section>
  );
}
