import { useEffect, useState } from "preact/hooks";
import { request } from "../shared/api";

/** How many are waiting for a quick match, by preset. It is asked again this often, while the page is in view. */
export function useWaitingCounts(refreshMs: number): Record<string, number> {
  const [counts, setCounts] = useState<Record<string, number>>({});
  useEffect(() => {
    // Counts that fail to refresh just stay as they are.
    const load = () =>
      document.hidden || request<typeof counts>("GET", "/page/quick/waiting").then(setCounts, () => {});
    const timer = setInterval(load, refreshMs);
    load();
    return () => clearInterval(timer);
  }, [refreshMs]);
  return counts;
}
