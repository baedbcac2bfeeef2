import { outcomeName, takerName } from "../../cards/contract";
import { ContractLabel } from "../../cards/labels";
import { FairnessMark } from "../../fairness/Fairness";
import { n, t } from "../../i18n";
import { downloadRecord } from "../../shared/download";
import { Icon } from "../../shared/Icon";
import { teamsFor } from "../../shared/seats";
import { useValue } from "../../shared/store";
import { attempt } from "../../shared/Toasts";
import type { ByTeam } from "../../shared/types";
import { useTable } from "../context";
import { dealName, isOneDeal, numberOf, targetOf } from "../length";
import { Chart } from "../results/Chart";
import { howReleased } from "../results/notes";
import { ReviewLink } from "../results/ReviewLink";
import { ScoreHeadings } from "../results/Working";
import type { CheckedLine } from "../scoreboard";

export function Scoreboard() {
  const { view, session } = useTable();
  const lines = useValue(session.scoreboard);
  const teams = teamsFor(view.seat);
  const target = targetOf(view.rules);
  if (!lines.length) {
    if (isOneDeal(view)) return <p>{t("scoreboard.empty.one")}</p>;
    return (
      <p>
        {target ? t("scoreboard.empty", { target }) : t("scoreboard.empty.deals", { count: Number(view.rules.deals) })}
      </p>
    );
  }
  return (
    <div class="stack">
      <table class="scoreboard">
        <ScoreHeadings />
        <tbody>
          {lines.map((line) => (
            <DealRows key={line.serial} line={line} number={numberOf(view, lines, line.result)} />
          ))}
          <tr class="total">
            <th scope="row" colSpan={2}>
              {t("result.totals")}
            </th>
            {teams.map((team) => (
              <td key={team} class="figure">
                {n(lines.at(-1)?.totals[team] ?? 0)}
              </td>
            ))}
          </tr>
        </tbody>
      </table>
      {view.held > 0 && view.phase !== "over" && <p class="verdict">{t("held.waiting", { points: view.held })}</p>}
      {lines.length > 1 && <Chart lines={lines} />}
      {lines.some((line) => line.open) && <ReviewLink />}
      <button type="button" class="button" onClick={() => attempt(downloadRecord(view.id, view.match))}>
        <Icon name="download" /> {t("match.download")}
      </button>
    </div>
  );
}

/** A deal's scores and, under them, any held points that came with it, so that each column adds up to its total. */
function DealRows({ line, number }: { line: CheckedLine; number: number | null }) {
  const { view, open } = useTable();
  const { result, released } = line;
  const { contract } = result;
  const how = howReleased(result, line);
  const figures = (points: ByTeam, blank?: string) =>
    teamsFor(view.seat).map((team) => (
      <td key={team} class="figure">
        {points[team] ? n(points[team]) : (blank ?? n(0))}
      </td>
    ));
  const left = result.held && line.held ? t("common.separator") + t("held.left", { points: result.held }) : "";
  return (
    <>
      <tr>
        <th scope="row">
          <button type="button" class="button" aria-label={dealName(view, number)} onClick={() => open(result.deal)}>
            {number === null ? "–" : n(number)}
          </button>{" "}
          <FairnessMark verdict={line.verdict} />
        </th>
        <td>
          {contract ? <ContractLabel contract={contract} taker={takerName(view, contract)} /> : t("result.passed_out")}
          {contract && <span class="help">{outcomeName(result) + left}</span>}
        </td>
        {figures(result.scores)}
      </tr>
      {how && (
        <tr class="released">
          <th scope="row" colSpan={2}>
            {t(`held.row.${how}`)}
          </th>
          {figures(released, "")}
        </tr>
      )}
    </>
  );
}
