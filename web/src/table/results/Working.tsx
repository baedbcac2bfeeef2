import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { takerName } from "../../cards/contract";
import { CallLabel } from "../../cards/labels";
import { isTake } from "../../cards/notation";
import { n, t, tCode } from "../../i18n";
import { doubling, teamName } from "../../i18n/words";
import { sideOf, teamOf, teamsFor } from "../../shared/seats";
import type { ByTeam, Contract, Result, Seat, SumLine, Team } from "../../shared/types";
import { TableContext, useTable } from "../context";
import { type Holding, howReleased } from "./notes";

/** The two teams' names, for pages that show a sum without a table, such as the score sheet. */
export const SideNames = createContext<Record<Team, string> | null>(null);

function useViewer(): Seat | null {
  return useContext(TableContext)?.view.seat ?? null;
}

export function TeamHeadings() {
  const viewer = useViewer();
  const names = useContext(SideNames);
  return (
    <>
      {teamsFor(viewer).map((team) => (
        <th key={team} scope="col" class={`figure ${sideOf(team, viewer)}`}>
          {names?.[team] ?? teamName(team, viewer)}
        </th>
      ))}
    </>
  );
}

export function ScoreHeadings() {
  return (
    <thead>
      <tr>
        <th scope="col">{t("heading.deal")}</th>
        <th scope="col">{t("heading.contract")}</th>
        <TeamHeadings />
      </tr>
    </thead>
  );
}

function Row({ label, points, kind }: { label: string; points: ByTeam; kind?: string }) {
  const viewer = useViewer();
  return (
    <tr class={kind}>
      <th scope="row">{label}</th>
      {teamsFor(viewer).map((team) => (
        <td key={team} class="figure">
          {points[team] || kind ? n(points[team]) : ""}
        </td>
      ))}
    </tr>
  );
}

function Sum(props: { title: string; lines: SumLine[]; factor: number; totals: [string, ByTeam][] }) {
  return (
    <table class="sum">
      <thead>
        <tr>
          <th scope="col">{props.title}</th>
          <TeamHeadings />
        </tr>
      </thead>
      <tbody>
        {props.lines.map((line) => (
          <Row key={line.code} label={tCode("line", line.code, { factor: props.factor })} points={line} />
        ))}
        {props.totals.map(([label, points], place) => (
          <Row key={label} label={label} points={points} kind={place ? "running" : "total"} />
        ))}
      </tbody>
    </table>
  );
}

function verdictText({ contract, verdict, needed, counts }: Result): string {
  if (!contract) return t("verdict.passed_out");
  const count = counts[teamOf(contract.taker)];
  if (needed !== null) return tCode("verdict", verdict, { count, needed });
  if (verdict === "litige" || verdict === "no_trick") return tCode("verdict", verdict, { count });
  if (isTake(contract.bid)) {
    return tCode("verdict", `${verdict}.take`, { count, other: counts.NS + counts.EW - count });
  }
  return tCode("verdict", `${verdict}.${contract.bid.startsWith("capot") ? "capot" : "generale"}`);
}

/** By how much the contract was made or missed, in a few words that say whose count it is. */
export function marginText(result: Result, viewer: Seat | null): string {
  const { contract, verdict, needed, counts } = result;
  if (verdict === "litige") return t("result.margin.level", { count: counts.NS });
  if (contract && isTake(contract.bid) && verdict !== "no_trick") {
    const count = counts[teamOf(contract.taker)];
    return t("result.margin.take", { count, other: counts.NS + counts.EW - count });
  }
  if (!contract || needed === null || (verdict !== "made" && verdict !== "short")) return verdictText(result);
  const takers = teamOf(contract.taker);
  const whose = !viewer ? "neutral" : teamOf(viewer) === takers ? "ours" : "theirs";
  return t(`result.margin.${whose}`, { count: counts[takers], needed });
}

/** A contract, and who took it. Any coinche comes after the name, which would otherwise read as the coincher's. */
export function ContractTaken({ contract }: { contract: Contract }) {
  const { view } = useTable();
  return (
    <p class="taken paper">
      <CallLabel action={contract.bid} />
      <span class={`taker ${sideOf(teamOf(contract.taker), view.seat)}`}>
        {t("contract.taker", { name: takerName(view, contract) })}
      </span>
      {contract.coinched && <span class="doubling">{doubling(contract)}</span>}
    </p>
  );
}

/** The points that a litige left held, and those that reached the totals beside this deal's scores. */
function heldRows(result: Result, holding: Holding): [string, ByTeam][] {
  const rows: [string, ByTeam][] = [];
  const how = howReleased(result, holding);
  if (result.contract && result.held && holding.held) {
    rows.push([t("held.row.left"), { NS: 0, EW: 0, [teamOf(result.contract.taker)]: result.held }]);
  }
  return how ? [...rows, [t(`held.row.${how}`), holding.released]] : rows;
}

/** The sum line by line: what each side counted, whether that was enough, then what each marks. */
export function Working({ result, totals, holding }: { result: Result; totals?: ByTeam; holding?: Holding }) {
  const { factor } = result;
  // A litige that ends the match holds nothing for a next deal, which its verdict would speak of.
  const lastLitige = result.verdict === "litige" && holding?.held === 0;
  const running: [string, ByTeam][] = totals ? [[t("result.totals"), totals]] : [];
  if (!result.contract) return <p>{verdictText(result)}</p>;
  return (
    <div class="working">
      <div>
        <Sum
          title={t("result.count")}
          lines={result.count}
          factor={factor}
          totals={[[t("result.counted"), result.counts]]}
        />
        <p class="verdict">{lastLitige ? marginText(result, null) : verdictText(result)}</p>
      </div>
      <Sum
        title={t("result.marks")}
        lines={result.marks}
        factor={factor}
        totals={[[t("result.this_deal"), result.scores], ...(holding ? heldRows(result, holding) : []), ...running]}
      />
    </div>
  );
}
