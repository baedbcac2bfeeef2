import { useEffect, useMemo, useState } from "preact/hooks";
import { language, n, t } from "../i18n";
import { refusal } from "../i18n/words";
import { unlist, useListed } from "../players/places";
import { gameAndRulesName } from "../rules/words";
import { useFetched } from "../shared/fetched";
import { IconButton } from "../shared/Icon";
import { useValue } from "../shared/store";
import { attempt } from "../shared/Toasts";
import { forgetSheet, mySheets, rememberSheet } from "../sheet/mySheets";
import { finishOpening } from "../sheet/opening";
import { RETRY_MS, Sender, waitingIn } from "../sheet/sender";
import type { Sheet } from "../sheet/types";
import { sideNames, TEAMS } from "../sheet/words";

const PAGE = 3;

export function MySheets() {
  const sheets = useListed("sheets");
  const [shown, setShown] = useState(PAGE);
  useEffect(() => {
    attempt(finishOpening());
  }, []);
  if (!sheets.length) return null;
  return (
    <section class="paper panel" aria-labelledby="my-sheets">
      <h2 id="my-sheets">{t("sheet.mine")}</h2>
      <ul class="listing my-matches">
        {sheets.slice(0, shown).map(([id, visited]) => (
          <SheetRow key={id} id={id} visited={visited} />
        ))}
      </ul>
      {sheets.length > shown && (
        <button type="button" class="link" onClick={() => setShown(shown + 2 * PAGE)}>
          {t("matches.more")}
        </button>
      )}
    </section>
  );
}

/** Sends what a sheet's own page left unsent. Returns how much still waits, and the sheet if the server sent it back. */
function useSending(id: string): [number, Sheet | null] {
  const [answer, setAnswer] = useState<Sheet | null>(null);
  const sender = useMemo(() => {
    const accept = (sheet: Sheet) => {
      setAnswer(sheet);
      if (sheet.rematch) rememberSheet(sheet.rematch, mySheets.get()[id]?.token);
    };
    return new Sender(id, accept);
  }, [id]);
  useEffect(() => {
    const timer = setInterval(() => sender.send(), RETRY_MS);
    return () => clearInterval(timer);
  }, [sender]);
  return [waitingIn(useValue(sender.outbox)), answer];
}

function SheetRow({ id, visited }: { id: string; visited: number }) {
  const [fetched, notice] = useFetched<Sheet>(`/page/sheets/${id}`);
  const [unsent, answer] = useSending(id);
  const sheet = answer && answer.version > (fetched?.version ?? 0) ? answer : fetched;
  const [asking, ask] = useState(false);
  const gone = notice === refusal("no_such_sheet", {});
  const remove = () => {
    forgetSheet(id);
    attempt(unlist("sheets", id));
  };
  const standing = ({ names, totals }: Sheet) =>
    TEAMS.map((team) => `${sideNames(names)[team]} ${n(totals[team])}`).join(t("common.separator"));
  return (
    <li>
      <p>
        {sheet ? <strong>{standing(sheet)}</strong> : notice}
        <span class="help">
          {sheet && gameAndRulesName(sheet.rules, sheet.rules_name) + t("common.separator")}
          {new Date(visited).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" })}
        </span>
        {unsent > 0 && <span class="error">{t("sheet.unsent", { count: unsent })}</span>}
      </p>
      <div class="match-links">
        <IconButton icon="trash" label={t("matches.forget")} onClick={() => (gone ? remove() : ask(!asking))} />
        {!gone && (
          <a class={sheet?.winner ? "button" : "button primary"} href={`/sheet/${id}`}>
            {t("matches.open")}
          </a>
        )}
      </div>
      {asking && (
        <div class="confirming">
          <p role="alert">{t("sheet.forget_question")}</p>
          <button type="button" class="button" onClick={() => ask(false)}>
            {t("common.cancel")}
          </button>
          <button type="button" class="button danger" onClick={remove}>
            {t("matches.forget")}
          </button>
        </div>
      )}
    </li>
  );
}
