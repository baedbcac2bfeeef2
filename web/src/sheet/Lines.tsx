import { n, t } from "../i18n";
import { doubling } from "../i18n/words";
import { Icon } from "../shared/Icon";
import { sideOf } from "../shared/seats";
import { ScoreHeadings } from "../table/results/Working";
import { hasTrueTotals, isRemoved, type Row } from "./rows";
import type { Names, Sheet } from "./types";
import { bidName, outcomeOf, sideNames, TEAMS } from "./words";

export function Lines({ sheet, rows, onOpen }: { sheet: Sheet; rows: Row[]; onOpen: (row: Row) => void }) {
  if (!rows.length) return <p class="help">{t("sheet.empty", { target: Number(sheet.rules.target) })}</p>;
  return (
    <table class="ledger">
      <ScoreHeadings />
      <tbody>
        {rows.map((row, at) => {
          const { entry, result, totals, waiting } = row;
          const removed = isRemoved(row);
          const label = removed ? t("sheet.removal") : t("result.deal", { number: row.deal });
          const look = removed ? "unsent removed" : waiting ? "unsent" : result && !totals ? "uncounted" : undefined;
          return (
            <tr key={row.id} class={look}>
              <th scope="row">
                <button type="button" class="button" aria-label={label} onClick={() => onOpen(row)}>
                  {removed ? <Icon name="undo" /> : n(row.deal)}
                </button>
              </th>
              <Contract row={row} names={sheet.names} />
              {result ? (
                TEAMS.map((team) => (
                  <td key={team} class="figure">
                    <b>{entry.takers ? n(result.scores[team]) : "–"}</b>
                    {totals && hasTrueTotals(rows, at) && <small>{n(totals[team])}</small>}
                  </td>
                ))
              ) : (
                <td colSpan={2} class="figure">
                  <small class={waiting && !waiting.refused ? "no-score" : "no-score failed"}>{outcomeOf(row)}</small>
                </td>
              )}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function Contract({ row, names }: { row: Row; names: Names }) {
  const { entry, result, totals } = row;
  const sides = sideNames(names);
  // With no score to show, the points that were typed are what tells this deal from the others.
  const [counted, points] = Object.entries(entry.points ?? {})[0] ?? [];
  return (
    <td>
      {entry.takers ? (
        <>
          <span class="contract-label">
            <strong>{bidName(entry)}</strong>
            {entry.coinched && <span class="doubling">{doubling(entry)}</span>}
            {result && <span class={result.made ? "made" : "failed"}>{outcomeOf(row)}</span>}
          </span>
          <small class={`takers ${sideOf(entry.takers, null)}`}>{sides[entry.takers]}</small>
          {!result && points !== undefined && (
            <small>{t(counted === entry.takers ? "sheet.row.points" : "sheet.row.their_points", { points })}</small>
          )}
        </>
      ) : (
        t("result.passed_out")
      )}
      {result && !totals && <small>{t("sheet.not_counted")}</small>}
    </td>
  );
}
