// Where our pages and files are. The code names a page by its route, such as `/t/ID`, which is its address on a server.
// A static host has only real files, under any path, so there the route goes in the query of the one page: `?page=t/ID`.
import { files, serverless } from "../offline/mode";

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

export function goTo(route: string): void {
  location.assign(addressOf(route));
}

/** The address of a file that was built with the pages, such as a court card's picture. */
export function fileAddress(name: string): string {
  return files + name;
}
