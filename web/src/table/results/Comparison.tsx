import { outcomeName } from "../../cards/contract";
import { ContractLabel } from "../../cards/labels";
import { n, t } from "../../i18n";
import { teamsFor } from "../../shared/seats";
import type { Result } from "../../shared/types";
import { useTable } from "../context";
import { TeamHeadings } from "./Working";

/** A deal played again, beside how it went the first time. */
export function Comparison({ result, original }: { result: Result; original: Result }) {
  const teams = teamsFor(useTable().view.seat);
  const lead = ({ scores }: Result) => scores[teams[0]] - scores[teams[1]];
  const gain = lead(result) - lead(original);
  const row = (label: string, { contract, made, verdict, scores }: Result) => (
    <tr>
      <th scope="row">
        {label + t("common.separator") + outcomeName({ contract, made, verdict })}
        <span class="help">{contract && <ContractLabel contract={contract} />}</span>
      </th>
      {teams.map((team) => (
        <td key={team} class="figure">
          {n(scores[team])}
        </td>
      ))}
    </tr>
  );
  return (
    <table class="comparison" data-gain={gain}>
      <thead>
        <tr>
          <th scope="col">
            {t(gain > 0 ? "retry.better" : gain < 0 ? "retry.worse" : "retry.same", { points: Math.abs(gain) })}
          </th>
          <TeamHeadings />
        </tr>
      </thead>
      <tbody>
        {row(t("retry.now"), result)}
        {row(t("retry.then"), original)}
      </tbody>
    </table>
  );
}
