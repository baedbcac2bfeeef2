import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../i18n";
import { Failure } from "../../shared/api";

const DOUBTS = /^(sum_too_|target_|not_in_tens|together_again|bye_again)/;

/** Whether the server only warns, and will take the same request if it insists. */
export function isDoubt(error: unknown): boolean {
  return error instanceof Failure && DOUBTS.test(error.reason);
}

interface Props {
  text: string;
  yes: string;
  /** Without it, this is a refusal, which can only be corrected. */
  goOn?: () => void;
  onCorrect: () => void;
}

/** It takes the focus itself, not on a button, so that someone who types on without looking up confirms nothing. */
export function Warning({ text, yes, goOn, onCorrect }: Props) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.focus(), [text]);
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    onCorrect();
  };
  return (
    <div ref={box} class="confirming desk-warning" role="alert" tabIndex={-1} onKeyDown={onKeyDown}>
      <p>{text}</p>
      <button type="button" class="button" onClick={onCorrect}>
        {t("desk.correct")}
      </button>
      {goOn && (
        <button type="button" class="button danger" onClick={goOn}>
          {yes}
        </button>
      )}
    </div>
  );
}
