import { usePolled } from "../shared/fetched";

/** How many others are waiting for a quick match, by preset. */
export function useWaitingCounts(refreshMs: number): Record<string, number> {
  return usePolled("/page/quick/waiting", refreshMs) ?? {};
}
