import { n, t, tCode } from "../../i18n";
import { Choice, Switch } from "../../shared/fields";
import { setup } from "../../shared/setup";
import type { Rules, Sent } from "../../shared/types";
import { NumberField } from "./NumberField";

export type Plan = Required<Sent["Plan"]>;

const FINALS = [0, 2, 4, 8, 16, 32, 64] as const;
const MOST_POINTS = 100_000;
const USUAL_DEALS = 12;

export function nameInput(value: string, onType: (name: string) => void) {
  const onInput = (event: { currentTarget: HTMLInputElement }) => onType(event.currentTarget.value);
  const maxLength = setup.name_characters;
  return { type: "text", dir: "auto", autocomplete: "off", required: true, maxLength, value, onInput } as const;
}

function inGroups({ pairing }: Plan): boolean {
  return pairing === "all" || pairing === "pools";
}

interface Props {
  plan: Plan;
  /** They hold the length of a round. */
  rules: Rules;
  onPlan: (plan: Plan) => void;
  onLength: (length: Rules) => void;
}

export function PlanFields({ plan, rules, onPlan, onLength }: Props) {
  const set = (changes: Partial<Plan>) => onPlan({ ...plan, ...changes });
  const optional = (name: "minutes" | "cap" | "bye", max: number, min = 1) => (
    <NumberField
      {...{ name, min, max }}
      label={t(`desk.${name}`)}
      help={t(`desk.${name}.help`)}
      empty={t(name === "bye" ? "desk.automatic" : "desk.none")}
      value={plan[name]}
      onChange={(value) => set({ [name]: value })}
    />
  );
  const length = rules.deals ? "deals" : "target";
  return (
    <div class="stack">
      <Choice<Plan["pairing"]>
        label={t("desk.pairing")}
        value={plan.pairing}
        values={plan.melee ? ["standings", "random"] : ["standings", "random", "all", "pools"]}
        name={(pairing) => tCode("desk.pairing", pairing)}
        onChange={(pairing) => set({ pairing })}
      />
      {!inGroups(plan) && (
        <NumberField
          name="rounds"
          label={t("desk.rounds")}
          max={32}
          value={plan.rounds}
          onChange={(rounds) => rounds && set({ rounds })}
        />
      )}
      <Choice<typeof length>
        label={t("desk.length")}
        value={length}
        values={["deals", "target"]}
        name={(kind) => t(kind === "deals" ? "rules.ends_after_deals" : "rules.ends_at_total")}
        onChange={(kind) => onLength({ deals: kind === "deals" ? USUAL_DEALS : 0 })}
      />
      <NumberField
        key={length}
        name={length}
        label={t(`desk.${length}`)}
        max={rules.deals ? 100 : MOST_POINTS}
        value={Number(rules[length])}
        onChange={(value) => value && onLength({ [length]: value })}
      />
      {optional("minutes", 600)}
      <Choice<Plan["ranking"]>
        label={t("desk.ranking")}
        value={plan.ranking}
        values={["points", "wins"]}
        name={(ranking) => tCode("desk.ranked", ranking)}
        onChange={(ranking) => set({ ranking })}
      />
      {optional("cap", MOST_POINTS)}
      {optional("bye", MOST_POINTS, 0)}
      {!plan.melee && (
        <Choice
          label={t("desk.finals")}
          value={plan.finals}
          values={FINALS}
          name={(count) => (count ? n(count) : t("common.no"))}
          onChange={(finals) => set({ finals, consolante: plan.consolante && finals > 0 })}
        />
      )}
      {plan.finals > 0 && (
        <Switch
          label={t("concours.consolante")}
          help={t("desk.consolante.help")}
          on={plan.consolante}
          onChange={(consolante) => set({ consolante })}
        />
      )}
    </div>
  );
}
