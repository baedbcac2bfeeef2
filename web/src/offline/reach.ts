// Whether the pages must do without a server, and noticing when it is back.
import { loadMe } from "../players/me";
import { isKeptSetup, loadSetup } from "../shared/setup";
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

/** Calls `whenReached` now if the server answers, and each time that it is back. */
export function watchServer(whenReached: () => void): void {
  if (serverless) return;
  const look = () => playsLocally() && loadMe().catch(() => {});
  addEventListener("online", look);
  addEventListener("offline", look);
  setInterval(() => isOnItsOwn() && !document.hidden && look(), LOOK_EVERY_MS);
  const catchUp = () => {
    if (!serverReached.get()) return;
    // The kept setup knows nothing of this server's levels or clock.
    if (isKeptSetup()) loadSetup(true).catch(() => {});
    whenReached();
  };
  serverReached.subscribe(catchUp);
  catchUp();
}
