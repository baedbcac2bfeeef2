import { useLayoutEffect } from "preact/hooks";
import { direction, type Key, t } from "../i18n";
import { Icon, type IconName } from "../shared/Icon";
import { useReview } from "./context";

interface Props {
  step: number;
  first: number;
  last: number;
  go: (step: number) => void;
  /** The button in words at the end of the row, with the code of its key. `act` is null if it has nowhere to go. */
  shortcut: { name: string; code: string; label: string; act: (() => void) | null };
}

/** Has keys act on the page, unless a dialog or a field has them. A key is known by its name or by its code. */
export function useKeys(acts: Record<string, (() => void) | null>): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const act = acts[event.key] ?? acts[event.code];
      const elsewhere = (event.target as Element).closest("dialog, select, [type=radio]");
      if (!act || elsewhere || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      act();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

export function Stepper({ step, first, last, go, shortcut }: Props) {
  const { allHands, setAllHands } = useReview();
  const [back, on] = [Math.max(first, step - 1), Math.min(last, step + 1)];
  useKeys({
    ArrowLeft: () => go(back),
    ArrowRight: () => go(on),
    Home: () => go(first),
    End: () => go(last),
    [shortcut.code]: shortcut.act,
  });
  const mover = (icon: IconName, label: Key, to: number) => (
    <button
      type="button"
      data-go={icon}
      aria-label={t(label)}
      title={t(label)}
      aria-disabled={to === step}
      onClick={() => go(to)}
    >
      <Icon name={icon} />
    </button>
  );
  return (
    <nav class="stepper" dir="ltr" aria-label={t("review.steps")}>
      <button
        type="button"
        data-go="hands"
        aria-label={t("review.all_hands")}
        title={t("review.all_hands")}
        aria-pressed={allHands}
        onClick={() => setAllHands(!allHands)}
      >
        <Icon name="eye" />
      </button>
      {mover("first", "review.first", first)}
      {mover("back", "review.previous", back)}
      {mover("next", "review.next", on)}
      {mover("last", "review.last", last)}
      <button
        type="button"
        class="worded"
        dir={direction()}
        data-go={shortcut.name}
        aria-disabled={!shortcut.act}
        onClick={() => shortcut.act?.()}
      >
        {shortcut.label}
      </button>
    </nav>
  );
}
