// A page from the cache may be older than the server. It says which build it is, and the server refuses any other.
import { Store } from "../shared/store";
import { build } from "./mode";

/** Whether the server has refused this page as being of another build. */
export const outdated = new Store(false);

/** Only a service worker keeps a page beyond its tab, so no other page names its build. */
export function buildHeader(): Record<string, string> {
  return navigator.serviceWorker?.controller ? { "Coinche-Build": build } : {};
}

/** The same, for the end of a socket's address. */
export function buildQuery(): string {
  return navigator.serviceWorker?.controller ? `?coinche-build=${build}` : "";
}

export function noteRefusal(reason: string | undefined): void {
  if (reason === "other_build" && !outdated.get()) outdated.set(true);
}
