import { useLayoutEffect } from "preact/hooks";
import { explain } from "../i18n/words";
import { Store, useValue } from "./store";

interface Toast {
  id: number;
  text: string;
  alarming: boolean;
}

export const toasts = new Store<Toast[]>([]);
/** How many dialogs are open. One covers the page and hides it from screen readers, so toasts then show inside it. */
export const openDialogs = new Store(0);
let count = 0;

export function toast(text: string, alarming = false): void {
  const id = ++count;
  const others = toasts.get().filter((other) => other.text !== text);
  toasts.set([...others.slice(-1), { id, text, alarming }]);
  setTimeout(() => dismiss(id), 3000 + 40 * text.length);
}

function dismiss(id: number): void {
  toasts.set(toasts.get().filter((other) => other.id !== id));
}

/** For words that stand on the page. A toast does not repeat them, unless a dialog hides the page. */
export function useAlreadySaid(text: string | undefined): void {
  const [shown, covered] = [useValue(toasts), useValue(openDialogs) > 0];
  const repeat = covered ? undefined : shown.find((other) => other.text === text);
  useLayoutEffect(() => {
    if (repeat) dismiss(repeat.id);
  }, [repeat]);
}

/** Waits for the work and returns whether it succeeded. If it failed, a toast says why. */
export async function attempt(work: Promise<unknown>): Promise<boolean> {
  try {
    await work;
    return true;
  } catch (error) {
    toast(explain(error), true);
    return false;
  }
}

export function Toasts({ inDialog = false }: { inDialog?: boolean }) {
  const shown = useValue(toasts);
  const covered = useValue(openDialogs) > 0 && !inDialog;
  return (
    <div class="toasts" role="status">
      {!covered &&
        shown.map(({ id, text, alarming }) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: a toast goes by itself, and is never in the keyboard's way
          <p key={id} class={alarming ? "toast alarming" : "toast"} onClick={() => dismiss(id)}>
            {text}
          </p>
        ))}
    </div>
  );
}
