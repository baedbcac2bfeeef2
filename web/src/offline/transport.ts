// Who answers a request: the server, or Python on this device.

import { Failure } from "../shared/failure";
import { sleep } from "../shared/sleep";
import { Kept, Store } from "../shared/store";
import { isLocal } from "./ids";
import { type Asked, refused, toPython } from "./local";
import { engineFolder, playsLocally, serverless } from "./mode";
import { askToPersist } from "./persistence";

type Ask = () => Promise<Response>;

const SETUP = "/page/setup";
const OF_ONE_LOG = /^\/(?:api|page)\/(tables|sheets)\/(\w+)/;
const STORES_NOTHING = /^\/page\/(setup|rules\/\w+|meaning|sheets\/(working|foreseen|foreseen\/id))$/;
/** How long a silent server is waited for, before the device answers a question or opens a table in its place. */
const [QUESTION_MS, OPENING_MS] = [1500, 3000];
const REMEMBERED_OPENINGS = 20;

/** Whether the server answered the latest request. Only a player who has opted in is ever told that it did not. */
export const serverReached = new Store(!serverless);
let answersHeard = 0;

/** Who opened the latest tables, by the request's key. A repeat must go to the same one, or there would be two. */
const openings = new Kept<{ latest: [string, "server" | "device"][] }>("openings", { latest: [] });

export async function deliver(asked: Asked, toServer: Ask): Promise<Response> {
  const { method, path } = asked;
  const [, kind, id = ""] = path.match(OF_ONE_LOG) ?? [];
  if (isLocal(id)) {
    if (!playsLocally()) throw refused(404, kind === "tables" ? "no_such_table" : "no_such_sheet");
    if (method === "POST") askToPersist();
    return toPython(asked);
  }
  if (!playsLocally()) return toServer();
  const here = path === SETUP ? keptSetup : () => toPython(asked);
  if (serverless) {
    if (STORES_NOTHING.test(path) || opensAlone(asked) || path === "/page/sheets") return here();
    throw refused(501, "server_needed");
  }
  const server = () => noted(toServer());
  if (STORES_NOTHING.test(path)) return firstToAnswer(server, here);
  return asked.key && opensAlone(asked) ? openOnce(asked.key, server, here) : server();
}

/** Whether it opens a table for one person and bots. */
function opensAlone({ method, path, body }: Asked): boolean {
  const { bots = {} } = (body ?? {}) as { bots?: object };
  return method === "POST" && (path === "/page/lesson" || (path === "/page/tables" && Object.keys(bots).length === 3));
}

/** The setup is a file beside the engine, so the page shows before Python has started. */
async function keptSetup(): Promise<Response> {
  try {
    const setup = await (await fetch(`${engineFolder}setup.json`)).json();
    return new Response(JSON.stringify({ ...setup, now: Date.now() / 1000 }));
  } catch {
    throw new Failure(0);
  }
}

/** A refusal is an answer, unless it comes from a proxy or says that this page and the server cannot talk. */
function isSilence(error: unknown): boolean {
  return error instanceof Failure && error.temporary && ["", "other_build"].includes(error.reason);
}

function noteReach(reached: boolean): void {
  if (reached !== serverReached.get()) serverReached.set(reached);
}

async function noted(answer: Promise<Response>): Promise<Response> {
  const before = answersHeard;
  const silent = await answer.then(() => false, isSilence);
  if (!silent) answersHeard++;
  // A request that hung during an outage may give up long after the server is back.
  if (!silent || answersHeard === before) noteReach(!silent);
  return answer;
}

/** The server's whole answer, since a connection can also hang after the headers. Null if it is silent. */
async function heard(server: Ask): Promise<Response | null> {
  try {
    const answer = await server();
    return new Response(await answer.arrayBuffer().catch(() => Promise.reject(new Failure(0))));
  } catch (error) {
    if (isSilence(error)) return null;
    throw error;
  }
}

async function within(ms: number, answer: Promise<Response | null>): Promise<Response | null> {
  const inTime = await Promise.race([answer, sleep(ms).then(() => null)]);
  if (!inTime) noteReach(false);
  return inTime;
}

/** A server that was silent last time is still asked, but not waited for. If it is only slow, it may still be first. */
async function firstToAnswer(server: Ask, here: Ask): Promise<Response> {
  const theirs = heard(server);
  const prompt = await within(serverReached.get() ? QUESTION_MS : 0, theirs);
  if (prompt) return prompt;
  const ours = here();
  const late = theirs.then((answer) => answer ?? ours);
  return Promise.race([late, ours.catch((error) => (isEngineFailure(error) ? late : Promise.reject(error)))]);
}

function isEngineFailure(error: unknown): boolean {
  return error instanceof Failure && (error.temporary || error.status === 501);
}

/**
 * If the server's answer was only lost, it has opened a table too. Nobody sits there or has its address, so it is never
 * played or listed, and is pruned.
 */
async function openOnce(key: string, server: Ask, here: Ask): Promise<Response> {
  const opener = () => new Map(openings.get().latest).get(key);
  if (opener()) return opener() === "device" ? here() : server();
  const answer = await within(OPENING_MS, heard(server));
  // Another tab may have taken up the same request meanwhile.
  if (opener()) return openOnce(key, server, here);
  openings.set({
    latest: [...openings.get().latest.slice(1 - REMEMBERED_OPENINGS), [key, answer ? "server" : "device"]],
  });
  return answer ?? here();
}
