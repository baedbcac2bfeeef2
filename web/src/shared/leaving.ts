import { useState } from "preact/hooks";
import { attempt } from "./Toasts";

/** For work that ends by going to another page. Returns whether it is under way, and a function that tracks it. */
export function useLeaving(): [boolean, (work: Promise<unknown>) => void] {
  const [leaving, setLeaving] = useState(false);
  const leave = async (work: Promise<unknown>) => {
    setLeaving(true);
    // The Back button can restore this page from memory, and its buttons must then work again.
    if (await attempt(work)) addEventListener("pageshow", () => setLeaving(false), { once: true });
    else setLeaving(false);
  };
  return [leaving, leave];
}
