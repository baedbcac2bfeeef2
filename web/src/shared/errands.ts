// A request that changes a table is written down before it is sent, and crossed out once the server has answered it.
// So it outlives a lost network and a reload. Its key lets the server do it only once, however often it is sent.
import { t } from "../i18n";
import { explain } from "../i18n/words";
import { isLocalPath } from "../offline/ids";
import { serverless } from "../offline/mode";
import { Failure, insist, randomHex } from "./api";
import { Kept } from "./store";
import { toast } from "./Toasts";

interface Errand {
  key: string;
  at: number;
  path: string;
  token: string | null;
  body?: object;
  ifRefused?: string;
}

export interface Manner {
  /** Whether it goes at once. Otherwise it waits for those before it, so that the server gets them in order. */
  urgent?: boolean;
  /** Called when a try has failed and another will follow, or when it has to wait for one of which that is so. */
  onDelay?: () => void;
  /** What a later page says before the cause, if it takes this up and is refused. Such a refusal is never passed over. */
  ifRefused?: string;
  /** A cheaper way to send it, which is tried once if it is open. If no answer comes that way, it is posted. */
  firstTry?: () => Promise<unknown> | undefined;
}

/** After this long, whoever made a request no longer expects it to happen. */
const LIFE_MS = 10 * 60_000;
const MOST_WAITING = 50;

const written = new Kept<{ errands: Errand[] }>("errands", { errands: [] });
/** The errands that this page is sending, by key. */
const running = new Map<string, Manner>();
/** This device's own tables have a line to themselves, since they must go on while the server is away. */
const lines: Record<"server" | "device", { last: Promise<unknown>; heldUp?: boolean }> = {
  server: { last: Promise.resolve() },
  device: { last: Promise.resolve() },
};

export function isRecent(at: number): boolean {
  return Date.now() - at < LIFE_MS;
}

export function sayDelayed(): void {
  toast(t(serverless ? "engine.delayed" : "errand.delayed"));
}

/** Posts a request until it is answered. The result is null if another tab has finished it meanwhile. */
export function runErrand<T>(
  path: string,
  token: string | null,
  body?: object,
  manner: Manner = {},
): Promise<T | null> {
  const { errands } = written.get();
  if (errands.length >= MOST_WAITING) return Promise.reject(new Failure(0));
  const errand = { key: randomHex(), at: Date.now(), path, token, body, ifRefused: manner.ifRefused };
  written.set({ errands: [...errands, errand] });
  return run(errand, manner, false);
}

/** Takes up the errands that an earlier page left unanswered. */
export function resumeErrands(): void {
  const { errands } = written.get();
  for (const errand of errands.filter(({ key }) => !running.has(key))) {
    if (!isRecent(errand.at)) crossOut(errand);
    else run(errand, {}, true).catch((error) => sayRefused(errand, error));
  }
}

function sayRefused({ ifRefused }: Errand, error: unknown): void {
  if (ifRefused) toast(`${ifRefused} ${explain(error)}`, true);
  else if (!isOvertaken(error)) toast(explain(error), true);
}

/** Whether the refusal only says that the seat has gone or the table has moved on, which the page shows anyway. */
function isOvertaken(error: unknown): boolean {
  return error instanceof Failure && [401, 409].includes(error.status);
}

function run<T>(errand: Errand, manner: Manner, repeated: boolean): Promise<T | null> {
  running.set(errand.key, manner);
  if (manner.urgent) return deliver(errand, repeated, manner);
  const line = isLocalPath(errand.path) ? lines.device : lines.server;
  if (line.heldUp) manner.onDelay?.();
  const holdUp = () => {
    line.heldUp = true;
    for (const waiting of running.values()) waiting.onDelay?.();
  };
  const delivery = line.last
    .then(() => deliver<T>(errand, repeated, { ...manner, onDelay: holdUp }))
    .finally(() => {
      line.heldUp = false;
    });
  line.last = delivery.catch(() => {});
  return delivery;
}

async function deliver<T>(errand: Errand, repeated: boolean, { onDelay, firstTry }: Manner): Promise<T | null> {
  const { path, token, body, key } = errand;
  const isOpen = () => written.get().errands.some((other) => other.key === key);
  const wanted = () => isOpen() && isRecent(errand.at);
  const post = (repeated: boolean) =>
    insist<T>("POST", path, { token, body, key, repeated, wanted, onDelay, onLongDelay: sayDelayed });
  const postAgain = (error: unknown) =>
    error instanceof Failure && error.temporary ? post(true) : Promise.reject(error);
  try {
    return (await (firstTry?.()?.catch(postAgain) ?? post(repeated))) as T;
  } catch (error) {
    if (isOpen()) throw error;
    return null;
  } finally {
    crossOut(errand);
  }
}

function crossOut({ key }: Errand): void {
  running.delete(key);
  written.set({ errands: written.get().errands.filter((other) => other.key !== key) });
}
