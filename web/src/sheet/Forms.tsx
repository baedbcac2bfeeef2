import { t } from "../i18n";
import { useValue } from "../shared/store";
import { EntryDialog } from "./EntryDialog";
import type { Keeper } from "./keeper";
import { NamesDialog } from "./NamesDialog";
import { PenaltyDialog } from "./PenaltyDialog";
import { RulesDialog } from "./RulesDialog";
import type { Sheet, Work } from "./types";

export interface FormProps<W extends Work> {
  keeper: Keeper;
  sheet: Sheet;
  work: W;
  onChange: (work: Work) => void;
  onSaved: () => void;
  onClose: () => void;
}

interface Props {
  keeper: Keeper;
  onOpen: (work: Work | null) => void;
}

function sameSubject(one: Work, other?: Work): boolean {
  if (!other || !("place" in one) || !("place" in other)) return one.form === other?.form;
  return one.place.line === other.place.line && (one.place.line !== undefined || one.form === other.form);
}

/** The open form. What is typed in it is kept until it is saved, however the form is closed. */
export function Forms({ keeper, sheet, work, onOpen }: Props & { sheet: Sheet; work: Work }) {
  const common = {
    keeper,
    sheet,
    onChange: (changed: Work) => {
      keeper.unsaved.set({ work: changed });
      onOpen(changed);
    },
    onSaved: () => {
      if (sameSubject(work, keeper.unsaved.get().work)) keeper.unsaved.set({});
      onOpen(null);
    },
    onClose: () => onOpen(null),
  };
  if (work.form === "entry") return <EntryDialog {...common} work={work} />;
  if (work.form === "penalty") return <PenaltyDialog {...common} work={work} />;
  return work.form === "names" ? <NamesDialog {...common} work={work} /> : <RulesDialog {...common} work={work} />;
}

/** The way back to a form that was closed without saving. */
export function Unsaved({ keeper, onOpen }: Props) {
  const { work } = useValue(keeper.unsaved);
  if (!work) return null;
  return (
    <div class="unsaved confirming unprinted" role="status">
      <p>{t(`sheet.unsaved.${work.form}`, work.form === "entry" ? { number: work.deal } : {})}</p>
      <button type="button" class="button primary" data-do="resume" onClick={() => onOpen(work)}>
        {t("sheet.resume")}
      </button>
      <button type="button" class="button" data-do="forget" onClick={() => keeper.unsaved.set({})}>
        {t("sheet.forget")}
      </button>
    </div>
  );
}
