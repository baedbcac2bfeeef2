import { useEffect, useState } from "preact/hooks";
import { t, tCode } from "../../i18n";
import { GameSwitch } from "../../rules/GameSwitch";
import { houseRules, inFull } from "../../rules/houseRules";
import { RulesPicker } from "../../rules/RulesPicker";
import { currentRulesName } from "../../rules/words";
import { Choice, Form } from "../../shared/fields";
import { useValue } from "../../shared/store";
import type { Rules, Sent } from "../../shared/types";
import { OnlineDetails, OnlineStart, USUAL_ONLINE } from "../online/OnlineFields";
import { planText } from "../words";
import { useWork } from "./context";
import { openConcours, unanswered } from "./opening";
import { nameInput, type Plan, PlanFields } from "./PlanFields";

type Ready = Sent["ConcoursChoice"];

export function NewConcours({ ready }: { ready: Record<string, Ready> }) {
  const house = inFull(useValue(houseRules).current);
  const [name, setName] = useState(unanswered()?.name ?? "");
  const [chosen, choose] = useState("village");
  // Each format keeps its own edits, so that a look at another loses none.
  const [edited, setEdited] = useState<Record<string, Ready>>({});
  const [isOnline, setIsOnline] = useState(false);
  const [online, setOnline] = useState(USUAL_ONLINE);
  const [choosingRules, setChoosingRules] = useState(false);
  const [busy, run] = useWork();
  useEffect(() => {
    const plan = unanswered();
    if (plan) run(() => openConcours(plan));
  }, []);
  const formatOf = (code: string) => {
    const { plan, length } = (edited[code] ?? ready[code]) as Ready;
    return { plan: plan as Plan, rules: { ...house, ...length } };
  };
  const create = () => {
    const { plan, rules } = formatOf(chosen);
    return openConcours({ name, rules, plan: { ...plan, online: isOnline ? online : null } });
  };
  const now = (edited[chosen] ?? ready[chosen]) as Ready;
  const edit = (plan: Ready["plan"], length: Rules = {}) =>
    setEdited({ ...edited, [chosen]: { plan, length: { ...now.length, ...length } as Ready["length"] } });
  return (
    <>
      <Form class="paper panel stack" onSubmit={() => run(create)}>
        <h2>{t("desk.new")}</h2>
        <label>
          <span class="label">{t("desk.name")}</span>
          <input {...nameInput(name, setName)} name="name" />
        </label>
        <Choice
          label={t("online.where")}
          value={isOnline}
          values={[false, true]}
          name={(on) => t(on ? "online.where.online" : "online.where.hall")}
          onChange={setIsOnline}
        />
        {isOnline && <OnlineStart online={online} onChange={setOnline} />}
        <GameSwitch />
        <div class="row chosen-rules">
          <p>{t("desk.rules", { rules: currentRulesName() })}</p>
          <button type="button" class="button" data-do="rules" onClick={() => setChoosingRules(true)}>
            {t("sheet.choose_rules")}
          </button>
        </div>
        <fieldset class="formats">
          <legend class="label">{t("desk.format")}</legend>
          {Object.keys(ready).map((code) => (
            <label key={code} class={code === chosen ? "chosen" : undefined} data-format={code}>
              <input type="radio" name="format" checked={code === chosen} onChange={() => choose(code)} />
              <span>
                <b>{tCode("desk.choice", code)}</b>
                <span>{tCode("desk.choice", `${code}.help`)}</span>
                <span class="help">{planText(formatOf(code))}</span>
              </span>
            </label>
          ))}
        </fieldset>
        <details class="format-details" onInvalidCapture={reveal}>
          <summary>{t("desk.details")}</summary>
          {isOnline && <OnlineDetails online={online} onChange={setOnline} />}
          <PlanFields key={chosen} {...formatOf(chosen)} onPlan={edit} onLength={(length) => edit(now.plan, length)} />
        </details>
        <button type="submit" class="button primary" disabled={busy}>
          {t(busy ? "desk.sending" : "desk.create")}
        </button>
      </Form>
      {choosingRules && <RulesPicker title={t("rules.title")} onClose={() => setChoosingRules(false)} />}
    </>
  );
}

/** The browser cannot point to a wrong number while it is folded away. */
function reveal({ currentTarget }: { currentTarget: HTMLDetailsElement }): void {
  currentTarget.open = true;
}
