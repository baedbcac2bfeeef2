import type { ComponentChildren } from "preact";
import { useId, useReducer, useState } from "preact/hooks";
import { t } from "../i18n";
import { setup } from "./setup";

interface Labelled {
  label: string;
  help?: string;
}

/**
 * Wraps a control's change handler. The browser changes a control as soon as it is tapped, so it is drawn again
 * afterwards, which puts it back if the change was refused.
 */
function useChange<T>(onChange: (value: T) => unknown): (value: T) => Promise<void> {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  return async (value) => {
    await onChange(value);
    redraw();
  };
}

export function Switch(props: Labelled & { on: boolean; mark?: string; onChange: (on: boolean) => unknown }) {
  const id = useId();
  const change = useChange(props.onChange);
  return (
    <label class="switch">
      <span>
        <span class="label" id={`${id}-label`}>
          {props.label}
        </span>
        {props.help && (
          <span class="help" id={id}>
            {props.help}
          </span>
        )}
      </span>
      <input
        type="checkbox"
        checked={props.on}
        data-do={props.mark}
        aria-labelledby={`${id}-label`}
        aria-describedby={props.help && id}
        onChange={(event) => change(event.currentTarget.checked)}
      />
    </label>
  );
}

interface ChoiceProps<T> extends Labelled {
  value: T;
  values: readonly T[];
  name: (value: T) => string;
  onChange: (value: T) => unknown;
}

export function Choice<T>({ label, help, value, values, name, onChange }: ChoiceProps<T>) {
  const id = useId();
  const change = useChange(onChange);
  return (
    <fieldset class="choice" aria-describedby={help && id}>
      <legend class="label">{label}</legend>
      {help && (
        <p class="help" id={id}>
          {help}
        </p>
      )}
      <div class="segments">
        {values.map((each) => (
          <label key={String(each)} class={each === value ? "chosen" : undefined}>
            <input type="radio" name={id} checked={each === value} onChange={() => change(each)} />
            <bdi>{name(each)}</bdi>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Form(props: { class?: string; onSubmit: () => void; children: ComponentChildren }) {
  const submit = (event: Event) => {
    event.preventDefault();
    props.onSubmit();
  };
  return (
    <form class={props.class} onSubmit={submit}>
      {props.children}
    </form>
  );
}

/** A button for something that cannot be undone. The first tap replaces it with a question to confirm. */
export function Confirmed(props: { question: string; onConfirm: () => void; children: ComponentChildren }) {
  const [asking, setAsking] = useState(false);
  const confirm = () => {
    setAsking(false);
    props.onConfirm();
  };
  return (
    <div class={asking ? "confirming" : "confirmable"}>
      {asking && <p role="alert">{props.question}</p>}
      <button type="button" class="button" onClick={() => setAsking(!asking)}>
        {asking ? t("common.cancel") : props.children}
      </button>
      {asking && (
        <button type="button" class="button danger" onClick={confirm}>
          {props.children}
        </button>
      )}
    </div>
  );
}

/** The attributes of an input in which someone types their own name. */
export function ownName(value: string, onType: (name: string) => void) {
  const onInput = (event: { currentTarget: HTMLInputElement }) => onType(event.currentTarget.value);
  const maxLength = setup.name_characters;
  return { type: "text", dir: "auto", autocomplete: "nickname", maxLength, value, onInput } as const;
}
