// A tap counts only for the control that the finger was aiming at.
import { useEffect, useState } from "preact/hooks";

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 40;
/** Nobody can see a new button and tap it sooner than this. */
const REACTION_MS = 450;
const CONTROLS = "button, a, label, summary, dialog";

/** Ignores the second half of a double tap, on any page, if the first half has put another control under the finger. */
export function ignoreStrayTaps(): void {
  let touching = false;
  let first: { control: Element; x: number; y: number; at: number } | null = null;
  const notePointer = (event: PointerEvent) => {
    touching = event.pointerType !== "mouse";
  };
  const check = (event: MouseEvent) => {
    const control = (event.target as Element).closest(CONTROLS);
    // A click that comes from the keyboard or from a script has a count of 0.
    if (!control || !event.detail) return;
    const near = first && Math.hypot(event.clientX - first.x, event.clientY - first.y) < DOUBLE_TAP_PX;
    const soon = first && event.timeStamp - first.at < DOUBLE_TAP_MS;
    // The browser counts a mouse's clicks, but Safari does not count a finger's.
    const second = touching ? near && soon : event.detail > 1;
    const underFirst = first && document.elementFromPoint(first.x, first.y)?.closest(CONTROLS);
    if (second && control !== first?.control && control === underFirst) {
      event.preventDefault();
      event.stopPropagation();
    } else first = { control, x: event.clientX, y: event.clientY, at: event.timeStamp };
  };
  addEventListener("pointerdown", notePointer, true);
  addEventListener("click", check, true);
}

/**
 * The class for a costly button that appears by itself. Until the player has had time to see the button, or to see that
 * its `meaning` has changed, the class keeps taps off it. The keyboard is not held up.
 */
export function useSettling(meaning = ""): string {
  const [seen, setSeen] = useState<string | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setSeen(meaning), REACTION_MS);
    return () => clearTimeout(timer);
  }, [meaning]);
  return seen === meaning ? "" : "settling";
}
