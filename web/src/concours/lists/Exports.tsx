import { useState } from "preact/hooks";
import { direction, t } from "../../i18n";
import { send } from "../../shared/api";
import { csvText } from "../../shared/csv";
import { download } from "../../shared/download";
import { Icon } from "../../shared/Icon";
import { attempt } from "../../shared/Toasts";
import type { Concours } from "../types";
import { resultsTab, standingsTab, type Tab } from "./tables";

const WRITING_PATIENCE_MS = 60_000;

async function saveWorkbook(concours: Concours): Promise<void> {
  const body = { tabs: [standingsTab(concours), resultsTab(concours)], right_to_left: direction() === "rtl" };
  const answer = await send("POST", "/page/concours/workbooks", { body, patience: WRITING_PATIENCE_MS });
  download(`${concours.name}.xlsx`, await answer.blob());
}

/** Buttons that save the standings and the results for a spreadsheet. */
export function Exports({ concours }: { concours: Concours }) {
  const [busy, setBusy] = useState(false);
  const saveCsv = ({ title, rows }: Tab) => download(`${concours.name} - ${title}.csv`, csvText(rows));
  const saveExcel = async () => {
    setBusy(true);
    await attempt(saveWorkbook(concours));
    setBusy(false);
  };
  return (
    <div class="row wrapping list-actions">
      <button type="button" class="button" data-export="excel" disabled={busy} onClick={saveExcel}>
        <Icon name="download" /> {t("export.excel")}
      </button>
      <button type="button" class="button" data-export="standings" onClick={() => saveCsv(standingsTab(concours))}>
        <Icon name="download" /> {t("export.standings_csv")}
      </button>
      <button type="button" class="button" data-export="results" onClick={() => saveCsv(resultsTab(concours))}>
        <Icon name="download" /> {t("export.results_csv")}
      </button>
    </div>
  );
}
