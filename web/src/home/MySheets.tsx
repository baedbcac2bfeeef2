import { useEffect, useMemo, useState } from "preact/hooks";
import { n, t } from "../i18n";
import { momentOf } from "../i18n/dates";
import { refusal } from "../i18n/words";
import { deleteHere } from "../offline/device";
import { isLocal } from "../offline/ids";
import { useOnItsOwn } from "../offline/reach";
import { unlist, useListed } from "../players/places";
import { gameAndRulesName } from "../rules/words";
import { addressOf, linkToRoute } from "../shared/addresses";
import { useFetched } from "../shared/fetched";
import { Icon, IconButton } from "../shared/Icon";
import { useValue } from "../shared/store";
import { attempt } from "../shared/Toasts";
import { copyOf, keepCopy, unopened } from "../sheet/copies";
import { forgetSheet, mySheets, rememberSheet } from "../sheet/mySheets";
import { RETRY_MS, Sender, waitingIn } from "../sheet/sender";
import type { Sheet } from "../sheet/types";
import { sideNames, TEAMS } from "../sheet/words";
import { ListDialog } from "./ListDialog";

const PAGE = 5;

export function MySheets({ onClose }: { onClose: () => void }) {
  const rows = useListed("sheets").map(([id, visited]) => <SheetRow key={id} id={id} visited={visited} />);
  const another = (
    <div class="stack">
      <a class="button primary" href={addressOf("/sheet")}>
        <Icon name="plus" /> {t("home.new_sheet")}
      </a>
    </div>
  );
  return <ListDialog title={t("sheet.mine")} rows={rows} page={PAGE} footer={another} onClose={onClose} />;
}

/** Shows nothing, and sends what the latest sheets left unsent while their list is closed. */
export function SendingSheets() {
  return (
    <>
      {useListed("sheets")
        .slice(0, PAGE)
        .map(([id]) => (
          <Sending key={id} id={id} />
        ))}
    </>
  );
}

function Sending({ id }: { id: string }) {
  useSending(id);
  return null;
}

/** Sends what a sheet's own page left unsent. Returns how much still waits, and the sheet if the server sent it back. */
function useSending(id: string): [number, Sheet | null] {
  const [answer, setAnswer] = useState<Sheet | null>(null);
  const sender = useMemo(() => {
    const accept = (sheet: Sheet) => {
      setAnswer(sheet);
      keepCopy(id, sheet);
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
  const [alone, onlyHere] = [useOnItsOwn(), useValue(unopened)[id] !== undefined || isLocal(id)];
  const fromCopy = !isLocal(id) && (alone || onlyHere);
  const [got, notice] = useFetched<Sheet>(fromCopy ? null : `/page/sheets/${id}`);
  const fetched = fromCopy ? copyOf(id) : got;
  const [unsent, answer] = useSending(id);
  const sheet = answer && answer.version > (fetched?.version ?? 0) ? answer : fetched;
  const [asking, ask] = useState(false);
  const gone = notice === refusal("no_such_sheet", {});
  const remove = () => {
    if (!isLocal(id)) forgetSheet(id);
    attempt(isLocal(id) ? deleteHere(id) : unlist("sheets", id));
  };
  const standing = ({ names, totals }: Sheet) =>
    TEAMS.map((team) => `${sideNames(names)[team]}\u00a0${n(totals[team])}`).join(t("common.separator"));
  return (
    <li>
      <p>
        {sheet ? <strong>{standing(sheet)}</strong> : notice}
        <span class="help">
          {sheet && gameAndRulesName(sheet.rules, sheet.rules_name) + t("common.separator")}
          {momentOf(visited / 1000)}
        </span>
        {unsent > 0 && <span class="error">{t("sheet.unsent", { count: unsent })}</span>}
      </p>
      <div class="match-links">
        <IconButton icon="trash" label={t("matches.forget")} onClick={() => (gone ? remove() : ask(!asking))} />
        {!gone && (
          <a class="button" {...linkToRoute(`/sheet/${id}`)}>
            {t(sheet?.winner ? "matches.open" : "matches.resume")}
          </a>
        )}
      </div>
      {asking && (
        <div class="confirming">
          <p role="alert">{t(onlyHere ? "sheet.delete_question" : "sheet.forget_question")}</p>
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
