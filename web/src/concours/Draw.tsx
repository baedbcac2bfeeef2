import { n, t } from "../i18n";
import type { Concours, Round, Table } from "./types";
import { byesOf, groupName, pointsText, sideName } from "./words";

interface Props {
  concours: Concours;
  round: Round;
  /** Which teams to show the tables of. By default, all. */
  wanted?: (team: number) => boolean;
}

/** A round's tables with their results, and who sits out, by pool or knock-out. */
export function Draw({ concours, round, wanted = () => true }: Props) {
  const groups = round.groups.length ? round.groups : [concours.teams.map(({ id }) => id)];
  return (
    <table class="concours-table concours-draw">
      <thead>
        <tr>
          <th scope="col">{t("concours.table")}</th>
          <th scope="col">{t(concours.plan.melee ? "concours.players" : "concours.teams")}</th>
          <th scope="col">{t("concours.score")}</th>
        </tr>
      </thead>
      {groups.map((group, at) => {
        const shown = new Set(group.filter(wanted));
        const tables = round.tables.filter(({ sides }) => sides.flat().some((team) => shown.has(team)));
        const byes = byesOf(round).filter((team) => shown.has(team));
        return (
          <tbody key={at}>
            {groups.length > 1 && tables.length + byes.length > 0 && (
              <tr>
                <th scope="rowgroup" colSpan={3}>
                  {groupName(round, at)}
                </th>
              </tr>
            )}
            {tables.map((table) => (
              <TableRow key={table.number} concours={concours} table={table} />
            ))}
            {byes.map((team) => (
              <tr key={`bye ${team}`}>
                <td />
                <td>{sideName(concours, [team])}</td>
                <td>{t("concours.bye")}</td>
              </tr>
            ))}
          </tbody>
        );
      })}
    </table>
  );
}

export function scoreText({ scores, forfeit }: Table, side: number): string {
  if (forfeit === "both" || forfeit === (side ? "EW" : "NS")) return t("concours.forfeit");
  return scores ? pointsText(scores[side] ?? 0) : "–";
}

function TableRow({ concours, table }: { concours: Concours; table: Table }) {
  const won = (side: number) => (table.scores?.[side] ?? 0) > (table.scores?.[1 - side] ?? 0);
  return (
    <>
      {table.sides.map((teams, side) => (
        <tr key={side} class={won(side) ? "won" : undefined} data-side={side}>
          {side === 0 && (
            <th scope="row" rowSpan={2}>
              {n(table.number)}
            </th>
          )}
          <td>{sideName(concours, teams)}</td>
          <td>{scoreText(table, side)}</td>
        </tr>
      ))}
    </>
  );
}
