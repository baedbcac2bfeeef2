import { useState } from "preact/hooks";
import { n, t } from "../../i18n";
import { digitMeant, wholeNumber } from "./typed";

/** The attributes of an input for a whole number. A phone offers its keypad for it. */
export function digits(value: string, onType: (text: string) => void) {
  const onInput = (event: { currentTarget: HTMLInputElement }) => onType(event.currentTarget.value);
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLInputElement }) => {
    const [digit, input] = [digitMeant(event), event.currentTarget];
    if (!digit) return;
    event.preventDefault();
    input.setRangeText(digit, input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
    onType(input.value);
  };
  return { type: "text", inputMode: "numeric", dir: "ltr", autocomplete: "off", value, onInput, onKeyDown } as const;
}

interface Props {
  label: string;
  help?: string;
  name: string;
  value: number | null;
  min?: number;
  max: number;
  /** What it means to leave the field empty. Without this, it must be filled. */
  empty?: string;
  onChange: (value: number | null) => void;
}

/** While its text is not a number that it allows, the form around it cannot be sent. */
export function NumberField({ label, help, name, value, min = 1, max, empty, onChange }: Props) {
  const [text, setText] = useState(value === null ? "" : n(value));
  const fits = (typed: string) => {
    const number = wholeNumber(typed);
    return number === null ? !typed.trim() && empty !== undefined : min <= number && number <= max;
  };
  const type = (typed: string) => {
    setText(typed);
    if (fits(typed)) onChange(wholeNumber(typed));
  };
  const problem = fits(text) ? "" : t("desk.need_number", { min, max });
  return (
    <label class="desk-number">
      <span>
        <span class="label">{label}</span>
        {help && <span class="help">{help}</span>}
        {problem && <span class="error">{problem}</span>}
      </span>
      <input
        {...digits(text, type)}
        ref={(input) => input?.setCustomValidity(problem)}
        name={name}
        placeholder={empty}
        aria-invalid={!!problem}
      />
    </label>
  );
}
