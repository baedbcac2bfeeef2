// Where our pages and files are. The code names a page by its route, such as `/t/ID`, which is its address on a server.
// A static host has only real files, under any path, so there the route goes in the query of the one page: `?page=t/ID`.

import { isLocal } from "../offline/ids";
import { files, serverless } from "../offline/mode";
import { pushAddress } from "./back";
import { Store } from "./store";

export function addressOf(route: string): string {
  if (!serverless) return route;
  const [, page, query, hash] = route.match(/^\/([^?#]*)\??([^#]*)(.*)$/) as string[];
  const search = [page && `page=${page}`, query].filter(Boolean).join("&");
  return location.pathname + (search && `?${search}`) + hash;
}

/** The route of the page that is open, with no query or hash. */
export function routeHere(): string {
  return serverless ? `/${new URLSearchParams(location.search).get("page") ?? ""}` : location.pathname;
}

/** The route that `goTo` has put in place of the page that was loaded, if any. */
export const drawnInPlace = new Store<string | null>(null);

function isLocalRoute(route: string): boolean {
  return isLocal(route.match(/^\/(?:t|sheet)\/(\w+)$/)?.[1] ?? "");
}

function isTableOrSheet(route: string): boolean {
  return /^\/(t|sheet)\/./.test(route);
}

/** A new page would have to start the engine again, so a local table or sheet is drawn in this one. */
export function goTo(route: string): void {
  if (isLocalRoute(route)) drawInPlace(route);
  else location.assign(addressOf(route));
}

/** Shows a table or a sheet without loading a page, unless one is open: those stop following only when it is left. */
export function drawInPlace(route: string): void {
  if (isTableOrSheet(routeHere())) {
    location.assign(addressOf(route));
    return;
  }
  pushAddress(addressOf(route));
  drawnInPlace.set(route);
  scrollTo(0, 0);
}

/** Back and Forward load nothing between two pages of which one was drawn in place of the other, even after a reload. */
export function followHistory(): void {
  const loaded = routeHere();
  addEventListener("popstate", () => {
    const [drawn, wanted] = [drawnInPlace.get() ?? loaded, routeHere()];
    if (drawn !== wanted && [drawn, wanted].some(isTableOrSheet)) location.reload();
  });
}

/** The attributes of a link that may lead to a local table or sheet. */
export function linkToRoute(route: string) {
  const onClick = (event: MouseEvent) => {
    if (!isLocalRoute(route) || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    goTo(route);
  };
  return { href: addressOf(route), onClick };
}

/** The address of a file that was built with the pages, such as a court card's picture. */
export function fileAddress(name: string): string {
  return files + name;
}
