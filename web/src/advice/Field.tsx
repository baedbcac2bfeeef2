import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Props {
  name: string;
  text: string;
  example: string;
  help?: string;
  onInput: (text: string) => void;
  children: ComponentChildren;
}

/** A line for typed cards or calls, which the browser must not correct. */
export function Field({ name, text, example, help, onInput, children }: Props) {
  const id = useId();
  return (
    <div>
      <label class="label counted" for={id}>
        {children}
      </label>
      <input
        id={id}
        name={name}
        type="text"
        dir="auto"
        autocomplete="off"
        spellcheck={false}
        value={text}
        placeholder={example}
        aria-describedby={help && `${id}-help`}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      {help && (
        <p id={`${id}-help`} class="help">
          {help}
        </p>
      )}
    </div>
  );
}
