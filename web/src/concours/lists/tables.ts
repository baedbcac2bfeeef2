// The standings and the results as rows, in the reader's language.
import { t } from "../../i18n";
import type { Cell } from "../../shared/csv";
import type { Concours, Round, Table } from "../types";
import { byesOf, groupOf, roundName, teamName } from "../words";

export interface Tab {
  title: string;
  /** The first is the header. */
  rows: Cell[][];
}

export function entrantHeading({ plan }: Concours): string {
  return t(plan.melee ? "export.player" : "export.team");
}

export function standingsTab(concours: Concours): Tab {
  const figures = [t("concours.wins"), t("concours.points"), t("concours.conceded")];
  const header = [t("concours.rank"), t("export.number"), entrantHeading(concours), ...figures, t("export.remark")];
  const rows = concours.standings.map(({ rank, team, wins, points, conceded }) => {
    const remark = concours.teams[team - 1]?.withdrawn ? t("concours.withdrawn") : undefined;
    return [rank, team, teamName(concours, team), wins, points, conceded, remark];
  });
  return { title: t("concours.standings"), rows: [header, ...rows] };
}

/** A row for each table of each round, and for each bye. */
export function resultsTab(concours: Concours): Tab {
  const names = (side: number[]) => side.map((team) => teamName(concours, team)).join(" / ");
  const sides = (["team.NS", "team.EW"] as const).flatMap((key) => [t(key), `${t("concours.score")} ${t(key)}`]);
  const header = [t("export.round"), t("export.group"), t("concours.table"), ...sides, t("export.remark")];
  const rowsOf = (round: Round, at: number): Cell[][] => {
    const start = (team?: number) => [round.knockout ? roundName(concours, at + 1) : at + 1, groupOf(round, team)];
    const byePoints = round.knockout ? undefined : concours.bye_points;
    return [
      ...round.tables.map((table) => [
        ...start(table.sides[0][0]),
        table.number,
        ...table.sides.flatMap((side, which) => [names(side), table.scores?.[which]]),
        forfeitText(table),
      ]),
      ...byesOf(round).map((team) => [...start(team), "", names([team]), byePoints, "", "", t("concours.bye")]),
    ];
  };
  return { title: t("export.results"), rows: [header, ...concours.rounds.flatMap(rowsOf)] };
}

function forfeitText({ forfeit }: Table): Cell {
  const absent = forfeit === "both" ? (["NS", "EW"] as const) : forfeit ? [forfeit] : [];
  return absent.map((side) => `${t("concours.forfeit")} ${t(`team.${side}`)}`).join(" / ");
}
