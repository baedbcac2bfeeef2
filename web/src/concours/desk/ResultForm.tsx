import type { Ref } from "preact";
import { useImperativeHandle, useLayoutEffect, useRef, useState } from "preact/hooks";
import { n, t } from "../../i18n";
import { explain } from "../../i18n/words";
import { Form } from "../../shared/fields";
import { toast } from "../../shared/Toasts";
import type { Round, Table } from "../types";
import { numbered, type Result, resultOf, resultText, useDesk } from "./context";
import { digits } from "./NumberField";
import { signedNumber, wholeNumber } from "./typed";
import { isDoubt, Warning } from "./Warning";

export interface Picker {
  pick: (table: Table) => void;
}

interface Slip {
  /** The table's number and its two totals, as typed. */
  texts: string[];
  /** The result that the writer has seen and means to replace. */
  was: Result;
}

const BLANK: Slip = { texts: ["", "", ""], was: null };
/** A phone's keypad has no minus sign, and a French keyboard has it on the key that would be taken for a 6. */
const WITH_MINUS = { inputMode: "text", onKeyDown: undefined } as const;
const FORFEITS = ["NS", "EW", "both"] as const;

/** A table's number, Enter, a total, Enter, the other total, Enter. The form is then ready for the next slip. */
export function ResultForm({ number, round, picker }: { number: number; round: Round; picker: Ref<Picker> }) {
  const { concours, change } = useDesk();
  const { online } = concours.plan;
  // In duplicate a table shows its compared points, which are not the totals that the server holds.
  const compared = Boolean(online?.duplicate) && !round.knockout;
  const [slip, setSlip] = useState(BLANK);
  const [sending, setSending] = useState(0);
  const [said, say] = useState({ text: "", error: false });
  const [warning, warn] = useState<{ text: string; yes: string; goOn?: () => void } | null>(null);
  const inputs = useRef<(HTMLInputElement | null)[]>([]);
  const [wanted, want] = useState({ field: matchMedia("(pointer: fine)").matches ? 0 : -1 });
  const focus = (field: number) => {
    inputs.current[field]?.focus();
    inputs.current[field]?.select();
  };
  useLayoutEffect(() => focus(wanted.field), [wanted]);
  const table = round.tables.find((each) => each.number === wholeNumber(slip.texts[0] ?? ""));

  const edit = (next: Slip, field?: number) => {
    setSlip(next);
    warn(null);
    say({ text: "", error: false });
    if (field !== undefined) want({ field });
  };
  const refuse = (text: string, field: number) => {
    say({ text, error: true });
    want({ field });
  };
  useImperativeHandle(picker, () => ({
    pick: (picked) => {
      const totals = picked.scores && !picked.forfeit && !compared ? picked.scores.map(n) : ["", ""];
      edit({ texts: [n(picked.number), ...totals], was: resultOf(picked) }, 1);
    },
  }));

  /** The form is free for the next slip at once, so no key is lost. A slip that is questioned comes back into it. */
  const send = async (at: Table, result: Result, was = slip.was, insist = false): Promise<void> => {
    const known = resultOf(at);
    if (known && ![was, result].map(String).includes(String(known))) {
      const text = t("desk.already_in", { table: at.number, result: resultText(known) });
      return warn({ text, yes: t("desk.replace"), goOn: () => send(at, result, known) });
    }
    edit(BLANK, 0);
    setSending((count) => count + 1);
    const unsaved = t("desk.not_saved", { table: at.number });
    try {
      const path = `/rounds/${number}/tables/${round.tables.indexOf(at) + 1}/result`;
      await change(path, { drawn: round.drawn, result, was: compared ? null : was, insist }, "page", unsaved);
      say({ text: t("desk.saved", { table: at.number, result: resultText(result) }), error: false });
    } catch (error) {
      const text = `${unsaved} ${explain(error)}`;
      const formHasGone = !inputs.current[0];
      if (formHasGone) toast(text, true);
      setSlip(slip);
      warn({ text, yes: t("desk.insist"), goOn: isDoubt(error) ? () => send(at, result, was, true) : undefined });
    }
    setSending((count) => count - 1);
  };

  /** Enter moves on from a field, and from the last one it sends. */
  const advance = (from: number) => {
    if (!slip.texts.join("")) return focus(0);
    if (!table) return refuse(t("desk.no_such_table"), 0);
    const [, first = null, second = null] = slip.texts.map(compared ? signedNumber : wholeNumber);
    if (from >= 1 && first === null) return refuse(t("desk.need_total"), 1);
    // The focus moves at once, since the next digit may come before the page is drawn again.
    if (from < 2) return focus(from + 1);
    return first === null || second === null ? refuse(t("desk.need_total"), 2) : send(table, [first, second]);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const from = inputs.current.indexOf(event.target as HTMLInputElement);
    if (event.key === "Escape") edit(BLANK, 0);
    if (event.key !== "Enter" || from < 0) return;
    event.preventDefault();
    advance(from);
  };
  const field = (at: number, label: string) => (
    <label>
      <span class="label">{label}</span>
      <input
        {...digits(slip.texts[at] ?? "", (text) =>
          edit({ texts: slip.texts.map((old, each) => (each === at ? text : old)), was: at ? slip.was : null }),
        )}
        ref={(input) => {
          inputs.current[at] = input;
        }}
        {...(compared && at > 0 && WITH_MINUS)}
        name={["table", "first", "second"][at]}
        enterkeyhint={at < 2 ? "next" : "done"}
      />
    </label>
  );
  return (
    <Form class={`stack result-form ${online && !slip.texts.join("") ? "folded" : ""}`} onSubmit={() => advance(2)}>
      <fieldset class="slip" aria-label={t("desk.enter_result")} onKeyDown={onKeyDown}>
        {field(0, t("concours.table"))}
        {field(1, table ? numbered(concours, table.sides[0]) : t("desk.first_total"))}
        {field(2, table ? numbered(concours, table.sides[1]) : t("desk.second_total"))}
        <button type="submit" class="button primary">
          {t("desk.save")}
        </button>
      </fieldset>
      {warning ? (
        <Warning {...warning} onCorrect={() => edit(slip, 1)} />
      ) : (
        <p role="status" class={said.error ? "error" : said.text ? "saved" : "help"}>
          {said.text ||
            t(
              sending
                ? "desk.sending"
                : !online
                  ? "desk.keys"
                  : !table
                    ? "online.pick"
                    : compared
                      ? "online.settle.duplicate"
                      : "online.settle",
            )}
        </p>
      )}
      {table && !warning && (
        <OtherResults table={table} last={number === concours.rounds.length} send={(result) => send(table, result)} />
      )}
    </Form>
  );
}

/** What the teams have sent from their phones, and the results that are not two totals. */
function OtherResults({ table, last, send }: { table: Table; last: boolean; send: (result: Result) => void }) {
  const { concours } = useDesk();
  const nameOf = (side: number) => numbered(concours, table.sides[side] ?? []);
  const button = (result: Result, text: string) => (
    <button key={text} type="button" class="button" data-result={String(result)} onClick={() => send(result)}>
      {text}
    </button>
  );
  return (
    <>
      {table.reports.map(
        (report, side) =>
          report && (
            <div key={side} class="row wrapping table-report">
              <p>
                {t("desk.sent_by", { name: nameOf(side), result: report === "disputed" ? resultText(report) : "" })}
                {report !== "disputed" &&
                  report.map((total, at) => (
                    <span key={at}>
                      {t("desk.total_of", { name: nameOf(at) })} <b>{n(total)}</b>
                    </span>
                  ))}
              </p>
              {report !== "disputed" && button(report, t("desk.accept"))}
            </div>
          ),
      )}
      <div class="row wrapping">
        {FORFEITS.map((forfeit, side) =>
          button(forfeit, forfeit === "both" ? t("desk.both_forfeit") : t("desk.forfeits", { name: nameOf(side) })),
        )}
        {table.id && !concours.plan.online?.duplicate && (
          <a class="button" href={`/t/${table.id}`} target="_blank" rel="noopener">
            {t("public.watch")}
          </a>
        )}
        {last && table.state === "in" && !concours.plan.online && button(null, t("desk.rub_out"))}
      </div>
    </>
  );
}
