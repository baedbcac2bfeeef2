import { useRef } from "preact/hooks";
import { n, t } from "../i18n";
import { refusal } from "../i18n/words";
import { Dialog } from "../shared/Dialog";
import { Confirmed, Form, Switch } from "../shared/fields";
import { sideOf } from "../shared/seats";
import { readNumber } from "./draft";
import type { FormProps } from "./Forms";
import { Key } from "./Key";
import type { Entry, PenaltyWork, Sheet } from "./types";
import { otherTeam, sideNames, TEAMS } from "./words";

type Draft = NonNullable<PenaltyWork["draft"]>;

function draftOf({ penalty }: Entry, { penalties }: Sheet): Draft {
  return penalty ? { ...penalty, points: n(penalty.points) } : { points: n(penalties.usual), as_deal: true };
}

function problemWith(typed: string, limit: number): string {
  if (typed.trim() && Number.isNaN(readNumber(typed))) return refusal("not_a_count", { text: typed });
  return readNumber(typed) <= limit ? "" : refusal("penalty_out_of_range", { limit });
}

/** A misdeal or a renonce. It needs no sum from the server, so the form is the same without a connection. */
export function PenaltyDialog({ keeper, sheet, work, onChange, onSaved, onClose }: FormProps<PenaltyWork>) {
  const draft = work.draft ?? draftOf(work.entry, sheet);
  const set = (changes: Partial<Draft>) => onChange({ ...work, draft: { ...draft, ...changes } });
  const { at_fault, as_deal, reason = "" } = draft;
  const sides = sideNames(sheet.names);
  const problem = problemWith(draft.points, sheet.penalties.most);
  const penalty = at_fault && !problem ? { at_fault, points: readNumber(draft.points), as_deal, reason } : null;
  const done = useRef(false);
  const save = (saved: Entry | null) => {
    if (!done.current) keeper.submit(work.place, saved);
    done.current = true;
    onSaved();
  };
  const footer = (
    <div class="saving">
      <p role="status" class={problem ? "error" : undefined}>
        {problem || (!penalty && <span class="help">{t("sheet.penalty.incomplete")}</span>)}
        {penalty && (
          <>
            <strong>{t("sheet.penalty")}</strong>
            {TEAMS.map((team) => (
              <b key={team} class={sideOf(team, null)}>
                {n(team === at_fault ? 0 : penalty.points)}
              </b>
            ))}
          </>
        )}
      </p>
      <button type="button" class="button primary" data-do="save" disabled={!penalty} onClick={() => save({ penalty })}>
        {t("sheet.save")}
      </button>
    </div>
  );
  return (
    <Dialog title={t("sheet.penalty")} onClose={onClose} footer={footer}>
      <Form class="stack penalty" onSubmit={() => (document.activeElement as HTMLElement | null)?.blur()}>
        <fieldset class="question">
          <legend>{t("sheet.penalty.at_fault")}</legend>
          <div class="picks">
            {TEAMS.map((team) => (
              <Key
                key={team}
                name={team}
                class={sideOf(team, null)}
                on={at_fault === team}
                onClick={() => set({ at_fault: team })}
              >
                {sides[team]}
              </Key>
            ))}
          </div>
        </fieldset>
        <label class="penalty-points">
          <span class="label">
            {at_fault ? t("sheet.penalty.points_for", { name: sides[otherTeam(at_fault)] }) : t("sheet.penalty.points")}
          </span>
          <input
            type="text"
            inputMode="numeric"
            autoComplete="off"
            name="points"
            maxLength={6}
            value={draft.points}
            aria-invalid={problem !== ""}
            onInput={(event) => set({ points: event.currentTarget.value })}
          />
        </label>
        <div class="entry-fields">
          <label>
            <span class="label">{t("sheet.penalty.reason")}</span>
            <input
              type="text"
              dir="auto"
              autoComplete="off"
              name="reason"
              maxLength={sheet.penalties.reason_characters}
              value={reason}
              onInput={(event) => set({ reason: event.currentTarget.value })}
            />
          </label>
          <div class="picks">
            {(["misdeal", "renonce"] as const).map((fault) => {
              const words = t(`sheet.penalty.${fault}`);
              return (
                <Key
                  key={fault}
                  name={fault}
                  on={reason === words}
                  onClick={() => set({ reason: reason === words ? "" : words })}
                >
                  {words}
                </Key>
              );
            })}
          </div>
        </div>
        <Switch
          label={t("sheet.penalty.as_deal")}
          help={t(as_deal ? "sheet.penalty.as_deal.help" : "sheet.penalty.no_deal.help")}
          on={as_deal}
          onChange={(on) => set({ as_deal: on })}
        />
        {work.place.line && (
          <div class="row wrapping">
            <button
              type="button"
              class="button"
              data-do="to-deal"
              onClick={() => onChange({ ...work, form: "entry", draft: undefined })}
            >
              {t("sheet.penalty.played_instead")}
            </button>
            <Confirmed question={t("sheet.penalty.remove_question")} onConfirm={() => save(null)}>
              {t("sheet.penalty.remove")}
            </Confirmed>
          </div>
        )}
        {/* This lets Enter submit the form, which closes a phone's keyboard. */}
        <button type="submit" hidden />
      </Form>
    </Dialog>
  );
}
