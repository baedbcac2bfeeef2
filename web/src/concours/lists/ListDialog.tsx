import { useRef, useState } from "preact/hooks";
import { t } from "../../i18n";
import { explain } from "../../i18n/words";
import { Dialog } from "../../shared/Dialog";
import { Choice } from "../../shared/fields";
import { Icon } from "../../shared/Icon";
import { type Entering, ListPreview } from "./ListPreview";
import { type Picked, readList, type TeamList } from "./preview";

interface Read {
  source: Blob;
  list: TeamList;
}

/** Teams from a pasted list or a file. Nothing is entered until the organiser has seen how it was read. */
export function ListDialog(props: Entering) {
  const [text, setText] = useState("");
  const [read, setRead] = useState<Read | null>(null);
  const [error, setError] = useState<unknown>(null);
  const [busy, setBusy] = useState(false);
  const picker = useRef<HTMLInputElement>(null);

  const load = async (source: Blob, picked: Picked = {}) => {
    setBusy(true);
    setError(null);
    await readList(props, source, picked).then((list) => setRead({ source, list }), setError);
    setBusy(false);
  };
  const takeFile = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    // Otherwise the same file, once mended, could not be chosen again.
    input.value = "";
    if (file) load(file);
  };
  const failure = error !== null && (
    <p class="error" role="alert">
      {explain(error)}
    </p>
  );

  if (read) {
    return (
      <ListPreview {...props} list={read.list} onBack={() => setRead(null)}>
        <Pickers list={read.list} onPick={(picked) => load(read.source, picked)} />
        {failure}
      </ListPreview>
    );
  }
  const footer = (
    <div class="row wrapping list-actions">
      <button type="button" class="button" disabled={busy} onClick={() => picker.current?.click()}>
        <Icon name="upload" /> {t("list.file")}
      </button>
      <input ref={picker} type="file" name="list" hidden onChange={(event) => takeFile(event.currentTarget)} />
      <button
        type="button"
        class="button primary"
        data-do="read-list"
        disabled={busy || !text.trim()}
        // The byte order mark says that it is UTF-8, so its encoding is not guessed.
        onClick={() => load(new Blob([`\ufeff${text}`]))}
      >
        {t("list.read")}
      </button>
    </div>
  );
  return (
    <Dialog title={t("list.title")} class="team-list" onClose={props.onClose} footer={footer}>
      <div class="stack">
        <label>
          <span class="label">{t("list.paste")}</span>
          <span class="help">{t(props.melee ? "list.help.melee" : "list.help")}</span>
          <textarea dir="auto" rows={9} value={text} onInput={(event) => setText(event.currentTarget.value)} />
        </label>
        {failure}
      </div>
    </Dialog>
  );
}

/** Another sheet of the workbook, or other columns for the names. */
function Pickers({ list, onPick }: { list: TeamList; onPick: (picked: Picked) => unknown }) {
  const { tabs, tab, columns } = list;
  const used = columns.filter((column) => column.used).map(({ at }) => at);
  const toggle = (at: number) =>
    onPick({ tab, columns: used.includes(at) ? used.filter((other) => other !== at) : [...used, at] });
  return (
    <>
      {tabs.length > 1 && (
        <Choice
          label={t("list.tab")}
          value={tab}
          values={[...tabs.keys()]}
          name={(at) => tabs[at] ?? ""}
          onChange={(at) => onPick({ tab: at })}
        />
      )}
      {columns.length > 1 && (
        <fieldset class="choice">
          <legend class="label">{t("list.columns")}</legend>
          {list.guessed && <p class="help">{t("list.guessed")}</p>}
          <div class="segments">
            {columns.map(({ at, label, used: on }) => (
              <label key={at} class={on ? "chosen" : undefined}>
                <input type="checkbox" checked={on} onChange={() => toggle(at)} />
                <bdi>{label}</bdi>
              </label>
            ))}
          </div>
        </fieldset>
      )}
    </>
  );
}
