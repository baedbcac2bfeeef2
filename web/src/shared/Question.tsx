import { t } from "../i18n";
import { Dialog } from "./Dialog";

interface Props {
  title: string;
  text: string;
  /** The words on the button that goes ahead. */
  yes: string;
  onAnswer: (yes: boolean) => void;
}

/** Asks before something that cannot be undone, where the button that began it has no room for a question. */
export function Question({ title, text, yes, onAnswer }: Props) {
  const footer = (
    <div class="row spread">
      <button type="button" class="button" onClick={() => onAnswer(false)}>
        {t("common.cancel")}
      </button>
      <button type="button" class="button danger" onClick={() => onAnswer(true)}>
        {yes}
      </button>
    </div>
  );
  return (
    <Dialog title={title} footer={footer} onClose={() => onAnswer(false)}>
      <p>{text}</p>
    </Dialog>
  );
}
