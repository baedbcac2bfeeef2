import { useEffect, useState } from "preact/hooks";

const WIDE = "(min-aspect-ratio: 3/2)";

/** How many columns of names fit side by side. */
export function useColumns(): number {
  const [wide, setWide] = useState(() => matchMedia(WIDE).matches);
  useEffect(() => {
    const query = matchMedia(WIDE);
    query.onchange = () => setWide(query.matches);
    return () => {
      query.onchange = null;
    };
  }, []);
  return wide ? 2 : 1;
}

/** Keeps the screen on. Browsers allow that only over HTTPS or on the server's own machine. */
export function useAwake(): void {
  useEffect(() => {
    // The browser lets go whenever the page is hidden, and may refuse on a low battery.
    const hold = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
    document.addEventListener("visibilitychange", hold);
    hold();
    return () => document.removeEventListener("visibilitychange", hold);
  }, []);
}
