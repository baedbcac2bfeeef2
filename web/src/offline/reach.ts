// Whether the pages must do without a server, and noticing when it is back.
import { loadMe } from "../players/me";
import { loadSetup } from "../shared/setup";
import { useValue } from "../shared/store";
import { choice, playsLocally, serverless } from "./mode";
import { serverReached } from "./transport";

const LOOK_EVERY_MS = 4000;

/** Whether this browser is on its own and able to play. A player who has not opted in just waits for the server. */
export function isOnItsOwn(): boolean {
  return playsLocally() && !serverReached.get();
}

export function useOnItsOwn(): boolean {
  useValue(serverReached);
  useValue(choice);
  return isOnItsOwn();
}

/** Calls `onBack` each time that the server answers again. */
export function watchServer(onBack: () => void): void {
  if (serverless) return;
  const look = () => playsLocally() && loadMe().catch(() => {});
  addEventListener("online", look);
  addEventListener("offline", look);
  setInterval(() => isOnItsOwn() && !document.hidden && look(), LOOK_EVERY_MS);
  let lost = isOnItsOwn();
  serverReached.subscribe(() => {
    // The page may have started from the kept setup, which knows nothing of this server's levels or clock.
    if (lost && serverReached.get()) loadSetup().then(onBack, () => {});
    lost = isOnItsOwn();
  });
}
