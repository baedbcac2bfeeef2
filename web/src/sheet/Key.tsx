import type { ComponentChildren } from "preact";

interface Props {
  name: string;
  on: boolean;
  class?: string;
  /** For a key that shows a sign, or a word that needs its column. */
  label?: string;
  onClick: () => void;
  children: ComponentChildren;
}

/** A key of an entry form, which stays down while it is chosen. */
export function Key({ name, on, class: look = "", label, onClick, children }: Props) {
  return (
    <button
      type="button"
      class={`pick ${look}`}
      data-pick={name}
      aria-label={label}
      aria-pressed={on}
      onClick={onClick}
    >
      <span>{children}</span>
    </button>
  );
}
