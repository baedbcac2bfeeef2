import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n";
import { useOnItsOwn } from "../offline/reach";
import { useTrouble } from "../offline/Status";
import { GameSwitch } from "../rules/GameSwitch";
import { houseRules } from "../rules/houseRules";
import { RulesPicker } from "../rules/RulesPicker";
import { goTo } from "../shared/addresses";
import { Form } from "../shared/fields";
import { PageHeader } from "../shared/PageHeader";
import { useValue } from "../shared/store";
import { attempt } from "../shared/Toasts";
import { HeadingFields } from "./HeadingFields";
import { useAboveKeyboard } from "./keyboard";
import { askForSheet, finishOpening, opening } from "./opening";
import { headingWith } from "./rows";
import { rulingOf } from "./ruling";
import type { Heading } from "./types";
import { termsOf } from "./words";

const NOBODY: Heading = { names: {}, first_dealer: "S", clockwise: false };

export function NewSheet() {
  const ruling = rulingOf(useValue(houseRules).current);
  const { asked } = useValue(opening);
  const [changed, change] = useState<Partial<Heading>>(asked ?? {});
  const [choosing, setChoosing] = useState(false);
  const [leaving, setLeaving] = useState(false);
  const busy = asked !== undefined || leaving;
  const [alone, trouble] = [useOnItsOwn(), useTrouble()];
  useAboveKeyboard();
  const finish = async () => {
    const id = await finishOpening();
    if (!id) return;
    setLeaving(true);
    // The Back button can restore this page from memory, and its buttons must then work again.
    addEventListener("pageshow", () => setLeaving(false), { once: true });
    goTo(`/sheet/${id}`);
  };
  useEffect(() => {
    attempt(finish());
  }, []);
  const start = () => {
    askForSheet({ ...headingWith(NOBODY, changed), ...ruling });
    attempt(finish());
  };
  return (
    <main class="scoring">
      <PageHeader title={t("home.score")} />
      <Form class="paper panel stack new-sheet" onSubmit={start}>
        <fieldset class="stack" disabled={busy} aria-label={t("sheet.new")}>
          <GameSwitch />
          <div class="row chosen-rules">
            <p>{termsOf(asked ?? ruling)}</p>
            <button type="button" class="button" data-do="rules" onClick={() => setChoosing(true)}>
              {t("sheet.choose_rules")}
            </button>
          </div>
          <HeadingFields heading={NOBODY} changed={changed} onChange={change} />
          <button type="submit" class="button primary">
            {t("sheet.start")}
          </button>
        </fieldset>
        {asked && (
          <div class="confirming opening" role="status">
            <p>{trouble?.text ?? t(alone ? "connection.opening" : "sheet.opening")}</p>
            <button type="button" class="button" onClick={() => opening.set({})}>
              {t("common.cancel")}
            </button>
          </div>
        )}
      </Form>
      {choosing && <RulesPicker title={t("rules.title")} onClose={() => setChoosing(false)} />}
    </main>
  );
}
