import type { ComponentChildren } from "preact";
import { t } from "../i18n";
import { refusal } from "../i18n/words";
import { isLocal } from "../offline/ids";
import { lineOf } from "./changes";
import { unopened } from "./copies";
import type { Keeper } from "./keeper";
import { nextTurn, type Row, workOn } from "./rows";
import type { Change, Refusal, Sheet, Work } from "./types";
import { entryText } from "./words";

interface Props {
  keeper: Keeper;
  sheet: Sheet;
  rows: Row[];
  onOpen: (work: Work) => void;
}

/** A word on what waits for the server, and each change that it refused, which stays until its writer decides. */
export function Unsent(props: Props) {
  const { keeper, sheet, onOpen } = props;
  const here = isLocal(keeper.id);
  const { heading, rules, rematch } = keeper.outbox.get();
  const count = [...keeper.unsent, rules].filter((each) => each && !each.refused).length;
  return (
    <>
      {keeper.unsent.map(
        (change) => change.refused && <RefusedLine key={change.key} {...props} change={change} why={change.refused} />,
      )}
      {heading?.refused && (
        <Refused why={heading.refused}>
          <Option name="drop" onClick={() => keeper.withdraw("heading")} />
          <Option name="mend" onClick={() => onOpen({ form: "names", changed: heading })} />
        </Refused>
      )}
      {rules?.refused && (
        <Refused why={rules.refused}>
          <Option name="drop" onClick={() => keeper.withdraw("rules")} />
          <Option name="mend" onClick={() => onOpen({ form: "rules", ruling: rules })} />
        </Refused>
      )}
      {rematch?.refused && (
        <Refused why={rematch.refused}>
          <button type="button" class="button" onClick={() => keeper.withdraw("rematch")}>
            {t("common.close")}
          </button>
        </Refused>
      )}
      {count > 0 && <Waiting text={t(sheet.foreseen ? "sheet.foreseen" : "sheet.waiting", { count })} />}
      {heading && !heading.refused && !here && !unopened.get()[keeper.id] && (
        <Waiting text={t("sheet.names_waiting")} />
      )}
      {rematch && !rematch.refused && <Waiting text={t(here ? "connection.opening" : "sheet.opening")} />}
    </>
  );
}

function Waiting({ text }: { text: string }) {
  return (
    <p class="verdict waiting-note" role="status">
      {text}
    </p>
  );
}

function Refused({ why, text, children }: { why: Refusal; text?: string; children: ComponentChildren }) {
  return (
    <div class="refused confirming unprinted" role="alert">
      <p>
        <strong>{text ?? refusal(why.reason, why.params)}</strong>
      </p>
      {children}
    </div>
  );
}

function Option(props: { name: "replace" | "append" | "mend" | "drop"; primary?: boolean; onClick: () => void }) {
  const { name, primary, onClick } = props;
  return (
    <button type="button" class={primary ? "button primary" : "button"} data-do={name} onClick={onClick}>
      {t(`sheet.${name}`)}
    </button>
  );
}

function RefusedLine({ keeper, sheet, rows, onOpen, change, why }: Props & { change: Change; why: Refusal }) {
  const { entry } = change;
  const line = lineOf(change);
  // A refusal that an earlier release left in the browser gives the line's place, and not its id.
  const rivalId = why.params.line ?? sheet.lines[Number(why.params.deal) - 1]?.id;
  const rival = sheet.lines.find(({ id }) => id === rivalId);
  // A penalty and a deal are seldom two accounts of one thing, so the writer most likely wants both.
  const unlike = rival !== undefined && !change.line && !rival.entry.penalty !== !entry?.penalty;
  const gone = why.reason === "line_removed";
  const later = keeper.unsent.slice(keeper.unsent.findIndex(({ key }) => key === change.key) + 1);
  const mend = () => {
    const deal = rows.find(({ id }) => id === line)?.deal ?? nextTurn(sheet, rows).deal;
    onOpen(workOn(entry ?? {}, deal, { seen: sheet.version, line }));
  };
  return (
    <Refused why={why} text={rival?.entry.penalty || unlike ? t("sheet.someone_wrote") : undefined}>
      {rival && <p>{t("sheet.theirs", { entry: entryText(rival.entry, sheet.names) })}</p>}
      <p>{t("sheet.yours", { entry: entryText(entry, sheet.names) })}</p>
      {!change.line && later.some((each) => !each.line) && <p class="help">{t("sheet.holds_up")}</p>}
      <Option name="drop" primary={rival !== undefined && !unlike} onClick={() => keeper.discard(change)} />
      {rival && <Option name="replace" onClick={() => keeper.overrule(change, change.line ?? rival.id)} />}
      {entry && (gone || (rival && !change.line)) && (
        <Option name="append" primary={unlike} onClick={() => keeper.append(change)} />
      )}
      {!rival && !gone && <Option name="mend" primary onClick={mend} />}
    </Refused>
  );
}
