import { t } from "../i18n";
import { refusal } from "../i18n/words";
import type { Editing } from "./EntryDialog";
import type { Keeper } from "./keeper";
import type { Change, Sheet } from "./types";
import { entryText } from "./words";

interface Props {
  keeper: Keeper;
  sheet: Sheet;
  onEdit: (editing: Editing) => void;
}

/** The changes that wait for a connection, and those that the server refused, which stay until their writer decides. */
export function Unsent(props: Props) {
  const { keeper, sheet } = props;
  return (
    <>
      {keeper.unsent.map((change) =>
        change.refused ? (
          <Refused key={change.key} {...props} change={change} why={change.refused} />
        ) : (
          <p key={change.key} class="unsent verdict" role="status">
            {entryText(change.entry, sheet.names)}
            <span class="help">{t("sheet.waiting")}</span>
          </p>
        ),
      )}
    </>
  );
}

function Refused({ keeper, sheet, onEdit, change, why }: Props & { change: Change; why: Required<Change>["refused"] }) {
  const { key, entry } = change;
  const seen = sheet.version;
  const rival = why.params.deal ? sheet.lines[Number(why.params.deal) - 1] : undefined;
  const gone = why.reason === "line_removed";
  const option = (name: "replace" | "append" | "mend" | "drop", act: () => void) => (
    <button type="button" class={name === "drop" && rival ? "button primary" : "button"} data-do={name} onClick={act}>
      {t(`sheet.${name}`)}
    </button>
  );
  const mend = () => {
    const deal = sheet.lines.findIndex(({ id }) => id === change.line) + 1 || sheet.lines.length + 1;
    onEdit({ deal, entry: entry ?? {}, place: { seen, line: change.line }, replacing: key });
  };
  return (
    <div class="refused confirming unprinted" role="alert">
      <p>
        <strong>{refusal(why.reason, why.params)}</strong>
      </p>
      {rival && <p>{t("sheet.theirs", { entry: entryText(rival.entry, sheet.names) })}</p>}
      <p>{t("sheet.yours", { entry: entryText(entry, sheet.names) })}</p>
      {option("drop", () => keeper.discard(key))}
      {rival && option("replace", () => keeper.submit({ seen, line: change.line ?? rival.id }, entry, key))}
      {entry &&
        (gone || (rival && !change.line)) &&
        option("append", () => keeper.submit({ seen, insist: true }, entry, key))}
      {!rival && !gone && option("mend", mend)}
    </div>
  );
}
