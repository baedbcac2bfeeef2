import { useId, useState } from "preact/hooks";
import { n, t } from "../i18n";
import { Choice, Switch } from "../shared/fields";
import type { Option, Rules, Sent, Value } from "../shared/types";
import { latinDigits } from "./digits";
import { meaning } from "./effects";
import { fieldTexts } from "./questions";
import { valueName } from "./words";

/** What most concours play. */
const USUAL_DEALS = 12;

type Range = Sent["Range"];

interface Props {
  option: Option;
  rules: Rules;
  onChange: (value: Value) => void;
}

export function OptionField({ option, rules, onChange }: Props) {
  const [texts, value] = [fieldTexts(option, rules), meaning(option, rules)];
  if (typeof value === "boolean") return <Switch {...texts} on={value} onChange={onChange} />;
  if (!Array.isArray(option.allows)) {
    const Field = option.name === "deals" ? DealsField : NumberField;
    return <Field {...texts} {...option.allows} value={Number(value)} onChange={onChange} />;
  }
  const values = option.allows.filter((each) => meaning(option, rules, each) === each);
  const name = (each: Value) => valueName(option, each, rules);
  return <Choice {...texts} value={value} values={values} name={name} onChange={onChange} />;
}

/** No deals means a match to a total, which nobody should have to say by typing 0. */
function DealsField({ label, ...number }: NumberProps) {
  const counted = number.value > 0;
  return (
    <div class="stack">
      <Choice
        label={label}
        value={counted}
        values={[false, true]}
        name={(each) => t(each ? "rules.ends_after_deals" : "rules.ends_at_total")}
        onChange={(each) => number.onChange(each ? USUAL_DEALS : 0)}
      />
      {counted && <NumberField {...number} min={1} label={t("rules.how_many_deals")} />}
    </div>
  );
}

/** The number typed in Latin, Persian or Arabic digits, with or without thousands separators, or else NaN. */
function readNumber(typed: string): number {
  const latin = latinDigits(typed.trim());
  return /^(\d+|\d{1,3}([\s,.'\u066c]\d{3})+)$/.test(latin) ? Number(latin.replace(/\D/g, "")) : Number.NaN;
}

interface NumberProps extends Range {
  value: number;
  label: string;
  help?: string;
  onChange: (value: number) => void;
}

function NumberField({ label, help, value, min, max, step, onChange }: NumberProps) {
  const id = useId();
  // `was` is the value before this edit began, which an invalid number falls back to. Otherwise typing 1000000, which
  // is too high, would leave the 100000 that was valid one keystroke earlier.
  const [draft, setDraft] = useState<{ typed: string; was: number } | null>(null);
  const allowed = (number: number) => number >= min && number <= max && number % step === 0;
  const meant = (typed: string, was: number) => (allowed(readNumber(typed)) ? readNumber(typed) : was);
  const live = draft && meant(draft.typed, draft.was) === value ? draft : null;
  const wrong = live !== null && !allowed(readNumber(live.typed));
  const type = (typed: string) => {
    const was = live?.was ?? value;
    setDraft({ typed, was });
    onChange(meant(typed, was));
  };
  return (
    <div class="number-field">
      <span>
        <label class="label" for={id}>
          {label}
        </label>
        <span class="help" id={`${id}-help`}>
          {help}
        </span>
      </span>
      <input
        id={id}
        type="text"
        inputMode="numeric"
        autocomplete="off"
        value={live?.typed ?? n(value)}
        aria-invalid={wrong}
        aria-describedby={`${id}-help ${id}-error`}
        onInput={(event) => type(event.currentTarget.value)}
        onBlur={() => wrong || setDraft(null)}
      />
      <p class="error" id={`${id}-error`} aria-live="polite">
        {wrong && t(step === 1 ? "rules.need_number" : "rules.need_multiple", { min, max, step, value })}
      </p>
    </div>
  );
}
