import { useRef } from "preact/hooks";
import { outcomeName } from "../cards/contract";
import { n, t } from "../i18n";
import { explain, refusal } from "../i18n/words";
import { Dialog } from "../shared/Dialog";
import { Confirmed, Form } from "../shared/fields";
import { sideOf } from "../shared/seats";
import type { Result } from "../shared/types";
import { Working } from "../table/results/Working";
import { type Draft, draftOf, entryOf, tidied, unreadable } from "./draft";
import { EntryFields } from "./EntryFields";
import type { FormProps } from "./Forms";
import { rowsOf } from "./rows";
import { isRefusal } from "./sender";
import { useTrial } from "./trial";
import type { Entry, EntryWork } from "./types";
import { entryText, heldNotes, sideNames, TEAMS } from "./words";

const TYPING_MS = 1500;

export function EntryDialog({ keeper, sheet, work, onChange, onSaved, onClose }: FormProps<EntryWork>) {
  // The rules may have changed since the entry was made, or even while it is being typed.
  const draft = tidied(work.draft ?? draftOf(work.entry), sheet.rules);
  const setDraft = (draft: Draft) => onChange({ ...work, draft });
  const row = rowsOf(sheet, keeper.unsent).find(({ id }) => id === work.place.line);
  const unscored = row?.unscored;
  const done = useRef(false);
  const entry = entryOf(draft);
  // A count of 1 is impossible, but most counts begin with that digit, so we wait for the rest before asking.
  const delay = Object.values(entry?.points ?? {}).includes(1) ? TYPING_MS : 0;
  const body = entry && { rules: sheet.rules, entry };
  const tried = useTrial<Result>("/page/sheets/working", body, keeper.status.get(), delay);
  const refused = isRefusal(tried?.error);
  const typo = unreadable(draft);
  const problem = typo ? refusal("not_a_count", { text: typo }) : refused ? explain(tried?.error) : "";
  const ready = entry && tried && !problem;
  const result = tried?.answer;
  const save = (saved: Entry | null) => {
    if (!done.current) keeper.submit(work.place, saved);
    done.current = true;
    onSaved();
  };
  const wanted = draft.height === "take" ? "sheet.incomplete.take" : "sheet.incomplete";
  const winsHeld =
    !work.place.line &&
    (sheet.foreseen || !keeper.unsent.length) &&
    sheet.held > 0 &&
    result &&
    result.verdict !== "litige";
  const footer = (
    <div class="saving">
      <p role="status" class={problem ? "error" : undefined}>
        {problem || (!result && <span class="help">{t(ready ? "sheet.unworked" : wanted)}</span>)}
        {result && (
          <>
            <strong>{outcomeName(result)}</strong>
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
    <Dialog class="entry-dialog" title={t("result.deal", { number: work.deal })} onClose={onClose} footer={footer}>
      <Form class="stack entry" onSubmit={() => (document.activeElement as HTMLElement | null)?.blur()}>
        {unscored && (
          <p class="verdict">
            {t("sheet.as_entered", { entry: entryText(work.entry, sheet.names) })}
            <span class="error">{refusal(unscored.reason, unscored.params)}</span>
          </p>
        )}
        <EntryFields draft={draft} rules={sheet.rules} sides={sideNames(sheet.names)} onChange={setDraft} />
        {winsHeld && <p class="verdict">{t("sheet.held.coming", { points: sheet.held })}</p>}
        {result && <Working result={result} />}
        {row &&
          !work.draft &&
          heldNotes(row).map((note) => (
            <p key={note} class="verdict">
              {note}
            </p>
          ))}
        {work.place.line && (
          <div class="row wrapping">
            <Confirmed question={t("sheet.pass_question")} onConfirm={() => save({})}>
              {t("result.passed_out")}
            </Confirmed>
            <button
              type="button"
              class="button"
              data-do="to-penalty"
              onClick={() => onChange({ ...work, form: "penalty", draft: undefined })}
            >
              {t("sheet.penalty")}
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
