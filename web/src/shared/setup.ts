import { useEffect, useState } from "preact/hooks";
import { request } from "./api";
import { settings } from "./settings";
import type { Setup } from "./types";

export let setup: Setup;
let clockOffset = 0;

export async function loadSetup(): Promise<void> {
  setup = await request<Setup>("GET", "/page/setup");
  clockOffset = setup.now - Date.now() / 1000;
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

export function chosenLevel(): string {
  const { level } = settings.get();
  return level && setup.levels.includes(level) ? level : setup.default_level;
}
