import { useEffect, useRef, useState } from "preact/hooks";
import { n, t } from "../i18n";
import { explain, refusal } from "../i18n/words";
import { Failure, request } from "../shared/api";
import { Dialog } from "../shared/Dialog";
import { Confirmed, Form } from "../shared/fields";
import { sideOf } from "../shared/seats";
import type { Result, Rules } from "../shared/types";
import { Working } from "../table/results/Working";
import { draftOf, entryOf, unreadable } from "./draft";
import { EntryFields } from "./EntryFields";
import type { Keeper } from "./keeper";
import type { Entry, Place, Sheet } from "./types";
import { sideNames, TEAMS } from "./words";

export interface Editing {
  deal: number;
  entry: Entry;
  place: Place;
  /** The key of the refused change that this one replaces. */
  replacing?: string;
}

interface Tried {
  result?: Result;
  error?: unknown;
}

const PATIENCE_MS = 2500;
const TYPING_MS = 1500;

/** The server's score or refusal for an entry that is not saved yet. It is null until this very entry is answered. */
function useTrial(rules: Rules, entry: Entry | null, offline: boolean): Tried | null {
  const [tried, setTried] = useState<(Tried & { of: string }) | null>(null);
  const of = JSON.stringify(entry);
  useEffect(() => {
    let wanted = true;
    const ask = () =>
      request<Result>("POST", "/page/sheets/working", { body: { rules, entry }, patience: PATIENCE_MS }).then(
        (result) => wanted && setTried({ of, result }),
        (error) => wanted && setTried({ of, error }),
      );
    // A count of 1 is impossible, but most counts begin with that digit, so we wait for the rest before asking.
    const typing = Object.values(entry?.points ?? {}).includes(1);
    const timer = entry ? setTimeout(ask, typing ? TYPING_MS : 0) : undefined;
    return () => {
      clearTimeout(timer);
      wanted = false;
    };
  }, [of, offline]);
  return tried?.of === of ? tried : null;
}

export function EntryDialog(props: { keeper: Keeper; sheet: Sheet; editing: Editing; onClose: () => void }) {
  const { keeper, sheet, editing, onClose } = props;
  const [draft, setDraft] = useState(() => draftOf(editing.entry));
  const done = useRef(false);
  const entry = entryOf(draft);
  const tried = useTrial(sheet.rules, entry, keeper.status.get() === "lost");
  const refused = tried?.error instanceof Failure && tried.error.reason && !tried.error.temporary;
  const typo = unreadable(draft);
  const problem = typo ? refusal("not_a_count", { text: typo }) : refused ? explain(tried.error) : "";
  const ready = entry && tried && !problem;
  const result = tried?.result;
  const save = (saved: Entry | null) => {
    if (!done.current) keeper.submit(editing.place, saved, editing.replacing);
    done.current = true;
    onClose();
  };
  const footer = (
    <div class="saving">
      <p role="status" class={problem ? "error" : undefined}>
        {problem || (!result && <span class="help">{t(ready ? "sheet.unworked" : "sheet.incomplete")}</span>)}
        {result && (
          <>
            <strong>{t(result.made ? "result.made" : "result.failed")}</strong>
            {TEAMS.map((team) => (
              <b key={team} class={sideOf(team, null)}>
                {n(result.scores[team])}
              </b>
            ))}
          </>
        )}
      </p>
      <button type="button" class="button primary" data-do="save" disabled={!ready} onClick={() => save(entry)}>
        {t("sheet.save")}
      </button>
    </div>
  );
  return (
    <Dialog class="entry-dialog" title={t("result.deal", { number: editing.deal })} onClose={onClose} footer={footer}>
      <Form class="stack entry" onSubmit={() => (document.activeElement as HTMLElement | null)?.blur()}>
        <EntryFields draft={draft} rules={sheet.rules} sides={sideNames(sheet.names)} onChange={setDraft} />
        {result && <Working result={result} />}
        {editing.place.line && (
          <div class="row wrapping">
            <button type="button" class="button" onClick={() => save({})}>
              {t("result.passed_out")}
            </button>
            <Confirmed question={t("sheet.remove_question")} onConfirm={() => save(null)}>
              {t("sheet.remove")}
            </Confirmed>
          </div>
        )}
        {/* This lets Enter submit the form, which closes a phone's keyboard and so uncovers the sum. */}
        <button type="submit" hidden />
      </Form>
    </Dialog>
  );
}
