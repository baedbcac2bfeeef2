import { useEffect, useState } from "preact/hooks";
import { serverless } from "../offline/mode";
import { request } from "./api";
import { settings } from "./settings";
import type { Setup } from "./types";

export let setup: Setup;
let clockOffset = 0;

/** The first request may be answered from this browser's kept copy. One that is made `again` waits for the server. */
export async function loadSetup(again = false): Promise<void> {
  setup = await request<Setup>("GET", again ? "/page/setup?again" : "/page/setup");
  clockOffset = setup.now - Date.now() / 1000;
}

export function isKeptSetup(): boolean {
  return setup.levels.join() === setup.local_levels.join();
}

/** The server's time, in seconds since 1970. A phone's own clock can be wrong by minutes. */
export function serverNow(): number {
  return Date.now() / 1000 + clockOffset;
}

/** The server's time. While `ticking` is true, the component is drawn again twice a second. */
export function useServerNow(ticking: boolean): number {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = ticking ? setInterval(() => tick(Date.now()), 500) : undefined;
    return () => clearInterval(timer);
  }, [ticking]);
  return serverNow();
}

/** The level that a browser plays for this one. It stands its strongest in for any that it lacks. */
export function localLevel(level: string): string {
  return setup.local_levels.includes(level) ? level : (setup.local_levels.at(-1) as string);
}

export function chosenLevel(): string {
  const { level } = settings.get();
  const chosen = level && setup.levels.includes(level) ? level : setup.default_level;
  // With no network the setup is the browser's own, but the server may be back in time to open the table.
  return chosen === "seasoned" && !serverless ? "expert" : chosen;
}
