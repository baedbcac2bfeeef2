import { useId, useState } from "preact/hooks";
import { n, t } from "../i18n";
import { Choice, Switch } from "../shared/fields";
import type { Option, Value } from "../shared/types";
import { optionHelp, optionLabel, valueName } from "./words";

interface Props {
  option: Option;
  value: Value;
  onChange: (value: Value) => void;
}

export function OptionField({ option, value, onChange }: Props) {
  const texts = { label: optionLabel(option), help: optionHelp(option) };
  if (typeof value === "boolean") return <Switch {...texts} on={value} onChange={onChange} />;
  if (!Array.isArray(option.allows)) {
    return <NumberField {...texts} {...option.allows} value={Number(value)} onChange={onChange} />;
  }
  return (
    <Choice {...texts} value={value} values={option.allows} name={(v) => valueName(option, v)} onChange={onChange} />
  );
}

/** The number typed in Latin, Persian or Arabic digits, with or without thousands separators, or else NaN. */
function readNumber(typed: string): number {
  const latin = typed.trim().replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => String(digit.charCodeAt(0) % 16));
  return /^(\d+|\d{1,3}([\s,.'\u066c]\d{3})+)$/.test(latin) ? Number(latin.replace(/\D/g, "")) : Number.NaN;
}

interface NumberProps extends Record<"value" | "min" | "max" | "step", number> {
  label: string;
  help: string;
  onChange: (value: number) => void;
}

function NumberField({ label, help, value, min, max, step, onChange }: NumberProps) {
  const id = useId();
  // `was` is the value before this edit began, which an invalid number falls back to. Otherwise typing 1000000, which
  // is too high, would leave the 100000 that was valid one keystroke earlier.
  const [draft, setDraft] = useState<{ typed: string; was: number } | null>(null);
  const allowed = (number: number) => number >= min && number <= max && number % step === 0;
  const meaning = (typed: string, was: number) => (allowed(readNumber(typed)) ? readNumber(typed) : was);
  const live = draft && meaning(draft.typed, draft.was) === value ? draft : null;
  const wrong = live !== null && !allowed(readNumber(live.typed));
  const type = (typed: string) => {
    const was = live?.was ?? value;
    setDraft({ typed, was });
    onChange(meaning(typed, was));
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
