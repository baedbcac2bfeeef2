// Where this page came from: a Coinche server, or the static files of `coinche site`.
import { Kept } from "../shared/store";

/** What whoever wrote the page says of it, on its root element. */
const stamp: DOMStringMap = globalThis.document?.documentElement?.dataset ?? {};

/** Whether this is a static site, which has no server at all. */
export const serverless = stamp.site === "static";

/** Whether this is a served site whose operator lets players keep the engine. */
export const engineOffered = stamp.site === "offering";

/** The id of the pages and the engine, which changes whenever either does. */
export const build = stamp.build ?? "";

/** The path of the home page, with a slash at each end. A static site may lie under any path. */
export const root = serverless ? new URL("../..", import.meta.url).pathname : "/";

/** The path of the folder of scripts, pictures and licences, with a slash at each end. */
export const files = serverless ? `${root}static/${build}/` : "/static/";

export const engineFolder = `${files}engine/`;

/** Whether the player of a served site has asked to play with no network. Change it through `offline/keeping.ts`. */
export const choice = new Kept("offline", { optedIn: false });

/** Whether tables and sheets may be answered in this browser. If not, nothing may fetch the engine. */
export function playsLocally(): boolean {
  return serverless || choice.get().optedIn;
}
