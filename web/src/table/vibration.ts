import { settings } from "../shared/settings";

const PULSE_MS = 35;

// A browser refuses, with an error in its console, to vibrate for a page that has not been tapped.
let tapped = false;
addEventListener("click", (event) => {
  tapped ||= event.isTrusted;
});

/** Whether this device can vibrate. A desktop browser has the function too, but nothing to shake. */
export function canVibrate(): boolean {
  return "vibrate" in navigator && navigator.maxTouchPoints > 0;
}

export function vibrate(): void {
  if (tapped && canVibrate() && settings.get().vibration) navigator.vibrate(PULSE_MS);
}
