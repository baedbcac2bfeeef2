import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n";
import { startEngine } from "../offline/engine";
import { serverless } from "../offline/mode";
import { StatusLine } from "../offline/Status";
import { useListed } from "../players/places";
import { addressOf } from "../shared/addresses";
import { Learn } from "./Learn";
import { MySheets, SendingSheets } from "./MySheets";
import { Way } from "./WaysToPlay";

/** The home page's second half when there is no server: all that works without one, and a word on what does not. */
export function OnItsOwn({ showTables }: { showTables: () => void }) {
  const [dialog, setDialog] = useState<"sheets" | "learn" | null>(null);
  const [tables, sheets] = [useListed("tables").length, useListed("sheets").length];
  const close = () => setDialog(null);
  useEffect(startEngine, []);
  const keepScore = <Way icon="pencil" title={t("home.score")} note={t("away.score")} />;
  return (
    <div class="home-column on-its-own">
      <div class="paper ways-to-play">
        <button type="button" data-open="learn" onClick={() => setDialog("learn")}>
          <Way icon="book" title={t("home.learn")} note={t("away.learn")} />
        </button>
        {sheets ? (
          <button type="button" data-open="sheets" onClick={() => setDialog("sheets")}>
            {keepScore}
          </button>
        ) : (
          <a href={addressOf("/sheet")}>{keepScore}</a>
        )}
        <button type="button" data-open="tables" onClick={showTables}>
          <Way
            icon="cards"
            title={t("matches.title")}
            note={tables ? t("away.tables", { count: tables }) : t("away.no_tables")}
          />
        </button>
      </div>
      <div class="away-notes">
        {!serverless && <p class="away-note">{t("away.served")}</p>}
        <StatusLine holding={tables + sheets > 0} />
        {serverless && <p class="away-note">{t("away.static")}</p>}
      </div>
      {dialog === "learn" && <Learn onClose={close} />}
      {dialog === "sheets" ? <MySheets onClose={close} /> : <SendingSheets />}
    </div>
  );
}
