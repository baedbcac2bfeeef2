import { useState } from "preact/hooks";
import { t } from "../../i18n";
import { Dialog } from "../../shared/Dialog";
import { Form } from "../../shared/fields";
import type { Rules } from "../../shared/types";
import { type Online, OnlineDetails, OnlineStart } from "../online/OnlineFields";
import { useDesk, useWork } from "./context";
import { nameInput, type Plan, PlanFields } from "./PlanFields";

export function FormatDialog({ onClose }: { onClose: () => void }) {
  const { concours, change } = useDesk();
  const [name, setName] = useState(concours.name);
  const [plan, setPlan] = useState(concours.plan as Plan);
  const [length, setLength] = useState<Rules>({});
  const [busy, run] = useWork();
  const terms = plan.online && {
    online: plan.online as Online,
    onChange: (online: Online) => setPlan({ ...plan, online }),
  };
  const rules = { ...concours.rules, ...length };
  return (
    <Dialog class="desk-dialog" title={t("desk.format")} onClose={onClose}>
      <Form class="stack" onSubmit={() => run(() => change("/plan", { name, rules, plan }).then(onClose))}>
        <label>
          <span class="label">{t("desk.name")}</span>
          <input {...nameInput(name, setName)} name="name" />
        </label>
        {terms && !concours.rounds.length && <OnlineStart {...terms} />}
        {terms && <OnlineDetails {...terms} />}
        <PlanFields plan={plan} rules={rules} onPlan={setPlan} onLength={(more) => setLength({ ...length, ...more })} />
        <button type="submit" class="button primary" disabled={busy}>
          {t("desk.save")}
        </button>
      </Form>
    </Dialog>
  );
}
