import { useState } from "preact/hooks";
import { t } from "../../i18n";
import { send } from "../../shared/api";
import { download } from "../../shared/download";
import { Icon } from "../../shared/Icon";
import { attempt } from "../../shared/Toasts";
import { termsOf } from "../words";
import { useDesk } from "./context";
import { FormatDialog } from "./FormatDialog";

/** The format, and the ways to take the concours away. */
export function Papers() {
  const { id, token, concours } = useDesk();
  const [editing, setEditing] = useState(false);
  const saveCopy = async () => {
    const answer = await send("GET", `/page/concours/${id}/file`, { token });
    download(`${concours.name}.jsonl`, await answer.text());
  };
  return (
    <div class="desk-columns">
      <section class="stack">
        <h2>{t("desk.copy")}</h2>
        <p>{t("desk.copy.help")}</p>
        <button type="button" class="button" data-do="copy" onClick={() => attempt(saveCopy())}>
          <Icon name="download" /> {t("desk.save_copy")}
        </button>
      </section>
      <section class="stack">
        <h2>{t("desk.format")}</h2>
        <p>{termsOf(concours)}</p>
        <button type="button" class="button" data-do="format" onClick={() => setEditing(true)}>
          <Icon name="sliders" /> {t("desk.change_format")}
        </button>
      </section>
      {editing && <FormatDialog onClose={() => setEditing(false)} />}
    </div>
  );
}
