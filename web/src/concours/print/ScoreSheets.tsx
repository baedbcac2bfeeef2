import { n, t } from "../../i18n";
import { gameOf } from "../../rules/games";
import { matchLength, playedRulesName } from "../../rules/words";
import type { Table } from "../types";
import { gameTitle } from "../words";
import { type Printed, Side } from "./Notices";

/** Two sheets of up to this many deals fit on a page. */
const HALF_PAGE_DEALS = 12;
const LINES_TO_A_TARGET = 28;

/** A blank sheet for each table that has a game to play. */
export function ScoreSheets(props: Printed) {
  const tables = props.round.tables.filter(({ forfeit }) => !forfeit).sort((one, other) => one.number - other.number);
  return (
    <>
      {tables.map((table) => (
        <ScoreSheet key={table.number} {...props} table={table} />
      ))}
    </>
  );
}

function ScoreSheet({ concours, number, table }: Printed & { table: Table }) {
  const { rules, plan } = concours;
  const lines = Number(rules.deals) || LINES_TO_A_TARGET;
  const minutes = plan.minutes && t("concours.terms.minutes", { minutes: plan.minutes });
  const terms = [playedRulesName(rules), matchLength(rules), minutes];
  const blanks = [0, 1, 2, 3, 4].map((at) => <td key={at} />);
  return (
    <article class={lines > HALF_PAGE_DEALS ? "blank-sheet" : "blank-sheet half"}>
      <header>
        <h2>{`${t("concours.table")} ${n(table.number)}`}</h2>
        <p>
          <b>
            <bdi>{concours.name}</bdi>
            {t("common.separator") + gameTitle(concours, number, table.sides[0][0])}
          </b>
          <br />
          {terms.filter(Boolean).join(t("common.separator"))}
        </p>
      </header>
      <table>
        <thead>
          <tr>
            <th scope="col" rowSpan={2}>
              {t("heading.deal")}
            </th>
            <th scope="col" rowSpan={2}>
              {t(gameOf(rules) === "belote" ? "sheet.takers" : "heading.contract")}
            </th>
            {table.sides.map((teams, side) => (
              <th key={side} scope="colgroup" colSpan={2} class="printed-names">
                <Side concours={concours} teams={teams} />
              </th>
            ))}
          </tr>
          <tr>
            {[0, 1, 2, 3].map((at) => (
              <th key={at} scope="col">
                {t(at % 2 ? "sheet.total" : "sheet.marked")}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {Array.from({ length: lines }, (_, at) => (
            <tr key={at}>
              <th scope="row">{n(at + 1)}</th>
              {blanks}
            </tr>
          ))}
          {(["print.total", "print.signature"] as const).map((key) => (
            <tr key={key} class="closing">
              <th scope="row" colSpan={2}>
                {t(key)}
              </th>
              <td colSpan={2} />
              <td colSpan={2} />
            </tr>
          ))}
        </tbody>
      </table>
    </article>
  );
}
