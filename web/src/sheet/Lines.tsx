import { StrainSign } from "../cards/Suit";
import { n, t } from "../i18n";
import { doubling, heightName } from "../i18n/words";
import { Icon } from "../shared/Icon";
import { sideOf } from "../shared/seats";
import type { Team } from "../shared/types";
import { ScoreHeadings } from "../table/results/Working";
import { hasTrueTotals, isRemoved, isSurplus, type Row } from "./rows";
import type { Penalty, Sheet } from "./types";
import { bidName, byLength, heldNotes, outcomeOf, rowName, sideNames, splitBid, TEAMS } from "./words";

type Sides = Record<Team, string>;

export function Lines({ sheet, rows, onOpen }: { sheet: Sheet; rows: Row[]; onOpen: (row: Row) => void }) {
  if (!rows.length) return <p class="help">{byLength("sheet.empty", sheet.rules)}</p>;
  const sides = sideNames(sheet.names);
  return (
    <table class="ledger">
      <ScoreHeadings />
      <tbody>
        {rows.map((row, at) => {
          const { entry, waiting } = row;
          const removed = isRemoved(row);
          const label = removed ? t("sheet.removal") : rowName(row);
          const look = removed ? "unsent removed" : waiting ? "unsent" : isSurplus(row) ? "uncounted" : undefined;
          const upToDate = hasTrueTotals(rows, at);
          const shown = upToDate ? row : { ...row, released: null, totals: null };
          return (
            <tr key={row.id} class={look}>
              <th scope="row">
                <button type="button" class="button" aria-label={label} onClick={() => onOpen(row)}>
                  {removed ? <Icon name="undo" /> : row.numbered ? n(row.deal) : "–"}
                </button>
              </th>
              <td>
                {entry.penalty && <Fault penalty={entry.penalty} scored={row.scores !== null} sides={sides} />}
                {entry.takers && <Contract row={row} takers={entry.takers} sides={sides} />}
                {!entry.penalty && !entry.takers && t("result.passed_out")}
                {heldNotes(shown).map((note) => (
                  <small key={note} class="held-note">
                    {note}
                  </small>
                ))}
                {isSurplus(row) && <small>{t("sheet.not_counted")}</small>}
              </td>
              <Figures row={shown} />
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function Figures({ row }: { row: Row }) {
  const { entry, scores, released, totals, waiting } = row;
  if (!scores) {
    return (
      <td colSpan={2} class="figure">
        <small class={waiting && !waiting.refused ? "no-score" : "no-score failed"}>{outcomeOf(row)}</small>
      </td>
    );
  }
  return (
    <>
      {TEAMS.map((team) => (
        <td key={team} class="figure">
          <b>{entry.takers || entry.penalty ? n(scores[team]) : "–"}</b>
          {released?.[team] ? (
            <small class="held-note">
              <bdi dir="ltr">+{n(released[team])}</bdi>
            </small>
          ) : null}
          {totals && <small>{n(totals[team])}</small>}
        </td>
      ))}
    </>
  );
}

function Contract({ row, takers, sides }: { row: Row; takers: Team; sides: Sides }) {
  const { entry, result } = row;
  const { height, strain } = splitBid(entry.bid);
  // With no score to show, the points that were typed are what tells this deal from the others.
  const [counted, points] = Object.entries(entry.points ?? {})[0] ?? [];
  return (
    <>
      <span class="contract-label">
        <strong class="call" role="img" aria-label={bidName(entry)}>
          {heightName(height)}
          {strain && <StrainSign strain={strain} />}
        </strong>
        {entry.coinched && <span class="doubling">{doubling(entry)}</span>}
        {result && (
          <span class={result.verdict === "litige" ? "litige" : result.made ? "made" : "failed"}>{outcomeOf(row)}</span>
        )}
      </span>
      <small class={`takers ${sideOf(takers, null)}`}>{sides[takers]}</small>
      {!result && points !== undefined && (
        <small>{t(counted === takers ? "sheet.row.points" : "sheet.row.their_points", { points })}</small>
      )}
    </>
  );
}

function Fault({ penalty, scored, sides }: { penalty: Penalty; scored: boolean; sides: Sides }) {
  const { at_fault, points, reason } = penalty;
  return (
    <>
      <span class="contract-label">
        <strong class="failed">{t("sheet.penalty")}</strong>
        {!scored && <span>{n(points)}</span>}
      </span>
      <small class={sideOf(at_fault, null)}>{t("sheet.penalty.fault_of", { name: sides[at_fault] })}</small>
      {reason && (
        <small class="reason">
          <bdi>{reason}</bdi>
        </small>
      )}
    </>
  );
}
