import { takerName } from "../../cards/contract";
import { ContractLabel } from "../../cards/labels";
import { FairnessMark } from "../../fairness/Fairness";
import { n, t } from "../../i18n";
import { downloadRecord } from "../../shared/download";
import { Icon } from "../../shared/Icon";
import { teamsFor } from "../../shared/seats";
import { useValue } from "../../shared/store";
import { attempt } from "../../shared/Toasts";
import { useTable } from "../context";
import { Chart } from "../results/Chart";
import { ReviewLink } from "../results/ReviewLink";
import { ScoreHeadings } from "../results/Working";

export function Scoreboard() {
  const { view, session, open } = useTable();
  const lines = useValue(session.scoreboard);
  const teams = teamsFor(view.seat);
  if (!lines.length) return <p>{t("scoreboard.empty", { target: Number(view.rules.target) })}</p>;
  return (
    <div class="stack">
      <table class="scoreboard">
        <ScoreHeadings />
        <tbody>
          {lines.map(({ result: { deal, contract, made, scores }, verdict }) => (
            <tr key={deal}>
              <th scope="row">
                <button
                  type="button"
                  class="button"
                  aria-label={t("result.deal", { number: deal })}
                  onClick={() => open(deal)}
                >
                  {n(deal)}
                </button>{" "}
                <FairnessMark verdict={verdict} />
              </th>
              <td>
                {contract ? (
                  <ContractLabel contract={contract} taker={takerName(view, contract)} />
                ) : (
                  t("result.passed_out")
                )}
                {contract && <span class="help">{t(made ? "result.made" : "result.failed")}</span>}
              </td>
              {teams.map((team) => (
                <td key={team} class="figure">
                  {n(scores[team])}
                </td>
              ))}
            </tr>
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
      {lines.length > 1 && <Chart lines={lines} />}
      {lines.some((line) => line.open) && <ReviewLink />}
      <button type="button" class="button" onClick={() => attempt(downloadRecord(view.id, view.match))}>
        <Icon name="download" /> {t("match.download")}
      </button>
    </div>
  );
}
