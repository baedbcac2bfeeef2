import { t } from "../i18n";
import { Dialog } from "../shared/Dialog";
import { Form } from "../shared/fields";
import { LanguageChoice } from "../shared/Preferences";
import type { FormProps } from "./Forms";
import { HeadingFields } from "./HeadingFields";
import type { NamesWork } from "./types";

export function NamesDialog({ keeper, sheet, work, onChange, onSaved, onClose }: FormProps<NamesWork>) {
  const save = () => {
    keeper.changeHeading(work.changed);
    onSaved();
  };
  const footer = (
    <div class="stack">
      <button type="button" class="button primary" data-do="save" onClick={save}>
        {t("sheet.save")}
      </button>
    </div>
  );
  return (
    <Dialog title={t("sheet.names")} onClose={onClose} footer={footer}>
      <Form class="stack" onSubmit={save}>
        <HeadingFields heading={sheet} changed={work.changed} onChange={(changed) => onChange({ ...work, changed })} />
        <LanguageChoice />
        {/* This lets Enter submit the form. */}
        <button type="submit" hidden />
      </Form>
    </Dialog>
  );
}
