import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n";
import { Dialog } from "../shared/Dialog";

interface Props {
  title: string;
  rows: VNode[];
  onClose: () => void;
  /** How many rows show at first. The others wait to be asked for, since each may cost a request. */
  page?: number;
  footer?: ComponentChildren;
  /** What it says when it has no rows. */
  empty?: string;
}

/** A list in a dialog, which closes when its last row goes unless it has something to say then. */
export function ListDialog({ title, rows, onClose, page = Infinity, footer, empty }: Props) {
  const [shown, setShown] = useState(page);
  useEffect(() => {
    if (!rows.length && !empty) onClose();
  }, [rows.length]);
  return (
    <Dialog class="list-dialog" title={title} onClose={onClose} footer={footer}>
      {!rows.length && <p>{empty}</p>}
      <ul class="listing my-matches">{rows.slice(0, shown)}</ul>
      {rows.length > shown && (
        <button type="button" class="link" onClick={() => setShown(shown + 2 * page)}>
          {t("matches.more")}
        </button>
      )}
    </Dialog>
  );
}
