import { n, t } from "../i18n";
import { doubling } from "../i18n/words";
import { sideOf } from "../shared/seats";
import { ScoreHeadings } from "../table/results/Working";
import type { Line, Sheet } from "./types";
import { bidName, sideNames, TEAMS } from "./words";

export function Lines({ sheet, onOpen }: { sheet: Sheet; onOpen: (line: Line) => void }) {
  if (!sheet.lines.length) return <p class="help">{t("sheet.empty", { target: Number(sheet.rules.target) })}</p>;
  const sides = sideNames(sheet.names);
  return (
    <table class="ledger">
      <ScoreHeadings />
      <tbody>
        {sheet.lines.map((line) => {
          const { entry, result, totals } = line;
          const label = t("result.deal", { number: result.deal });
          return (
            <tr key={line.id} class={totals ? undefined : "uncounted"}>
              <th scope="row">
                <button type="button" class="button" aria-label={label} onClick={() => onOpen(line)}>
                  {n(result.deal)}
                </button>
              </th>
              <td>
                {entry.takers ? (
                  <>
                    <span class="contract-label">
                      <strong>{bidName(entry)}</strong>
                      {entry.coinched && <span class="doubling">{doubling(entry)}</span>}
                      <span class={result.made ? "made" : "failed"}>
                        {t(result.made ? "result.made" : "result.failed")}
                      </span>
                    </span>
                    <small class={`takers ${sideOf(entry.takers, null)}`}>{sides[entry.takers]}</small>
                  </>
                ) : (
                  t("result.passed_out")
                )}
                {!totals && <small>{t("sheet.not_counted")}</small>}
              </td>
              {TEAMS.map((team) => (
                <td key={team} class="figure">
                  <b>{entry.takers ? n(result.scores[team]) : "–"}</b>
                  {totals && <small>{n(totals[team])}</small>}
                </td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
