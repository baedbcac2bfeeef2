import { useEffect, useRef } from "preact/hooks";

// The focus ring is shown only to someone who uses the keyboard. To others it would look like a choice already made.
let usingKeyboard = false;
for (const kind of ["keydown", "pointerdown"]) {
  addEventListener(kind, () => {
    usingKeyboard = kind === "keydown";
  });
}

/**
 * When `wanted` turns true, moves the focus to the first match inside the returned element,
 * unless the player has put it somewhere else. This saves a keyboard user from tabbing to each choice.
 */
export function useFocusWithin<T extends HTMLElement>(wanted: boolean, selector: string) {
  const ref = useRef<T>(null);
  useEffect(() => {
    const { activeElement: focused } = document;
    const mayMove =
      !focused || focused === document.body || focused.closest(".hand, .seat") || focused.matches(":disabled");
    if (wanted && mayMove)
      ref.current?.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true, focusVisible: usingKeyboard });
  }, [wanted, selector]);
  return ref;
}
