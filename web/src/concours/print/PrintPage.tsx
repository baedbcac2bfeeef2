import { useState } from "preact/hooks";
import { t } from "../../i18n";
import { Choice } from "../../shared/fields";
import { Icon } from "../../shared/Icon";
import { NoticePage, PageHeader } from "../../shared/PageHeader";
import { useConcours } from "../following";
import { myConcours } from "../links";
import { Exports } from "../lists/Exports";
import { roundName } from "../words";
import { ByTable, ByTeam, Ranking } from "./Notices";
import { ScoreSheets } from "./ScoreSheets";

const PAPERS = { tables: ByTable, teams: ByTeam, sheets: ScoreSheets, standings: Ranking };
type Paper = keyof typeof PAPERS;
const KINDS = Object.keys(PAPERS) as Paper[];

/** What is pinned up in the hall or handed to the tables. It shows the last round unless another is chosen. */
export function PrintPage({ id }: { id: string }) {
  const { view: concours, notice, lost } = useConcours(id);
  const [chosen, choose] = useState<Paper>();
  const [wanted, want] = useState<number>();
  if (!concours) return <NoticePage text={notice} />;

  const last = concours.rounds.length;
  const paper = chosen ?? (concours.over ? "standings" : "tables");
  const number = Math.min(wanted ?? last, last);
  const round = concours.rounds[number - 1];
  const Shown = PAPERS[paper];
  return (
    <main class="printing stack">
      <div class="unprinted stack">
        <PageHeader title={concours.name} back={`/concours/${id}${myConcours.get()[id]?.desk ? "/desk" : ""}`} />
        <div class="paper panel stack">
          <Choice
            label={t("print.what")}
            value={paper}
            values={KINDS.filter((kind) => kind !== "sheets" || !concours.plan.online)}
            name={(kind) => t(`print.${kind}`)}
            onChange={choose}
          />
          <div class="row wrapping list-actions">
            {last > 1 && paper !== "standings" && (
              <select
                aria-label={t("export.round")}
                value={number}
                onChange={(event) => want(Number(event.currentTarget.value) % last || undefined)}
              >
                {concours.rounds.map((_, at) => (
                  <option key={at} value={at + 1}>
                    {roundName(concours, at + 1)}
                  </option>
                ))}
              </select>
            )}
            <button type="button" class="button primary" disabled={!round} onClick={() => print()}>
              <Icon name="print" /> {t("common.print")}
            </button>
          </div>
          {lost && <p class="error">{notice}</p>}
          {round ? <Exports concours={concours} /> : <p>{t("print.no_round")}</p>}
        </div>
      </div>
      {round && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls only what it can focus
        <section class="printout paper" tabIndex={0} aria-label={t(`print.${paper}`)}>
          <Shown concours={concours} round={round} number={number} />
        </section>
      )}
    </main>
  );
}
