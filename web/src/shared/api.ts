import { buildHeader, noteRefusal } from "../offline/builds";
import { toPython } from "../offline/local";
import { deliver } from "../offline/transport";
import { accepted, Failure } from "./failure";
import { sleep } from "./sleep";

export { Failure };

interface Extras {
  body?: object;
  token?: string | null;
  /** A random key, by which the server knows a request that it has already carried out. */
  key?: string;
  /** Whether to send it again after a temporary failure. Set it only where a repeated request has no second effect. */
  retry?: boolean;
  /** How long to wait for the answer, in milliseconds. */
  patience?: number;
}

export interface Insistence {
  /** Asked before each try. Once it is false, the request fails as unanswered. */
  wanted: () => boolean;
  /** Whether an earlier page may have sent it already. */
  repeated?: boolean;
  /** Called after each try that fails. */
  onDelay?: () => void;
  /** Called once, when the quick retries have all failed. */
  onLongDelay?: () => void;
}

const TIMEOUT_MS = 8000;
const RETRY_WAITS_MS = [300, 700, 1500, 3000];

/** Sends a request to whoever answers it: the server, or the engine on this device. */
export function send(method: string, path: string, extras: Extras = {}): Promise<Response> {
  return deliver({ method, path, body: extras.body, key: extras.key }, () => toServer(method, path, extras));
}

/** Asks the engine on this device, even if there is a server. */
export async function askPython<T>(method: string, path: string, { body, key }: Extras = {}): Promise<T> {
  return (await toPython({ method, path, body, key })).json();
}

async function toServer(
  method: string,
  path: string,
  { body, token, key, patience = TIMEOUT_MS }: Extras,
): Promise<Response> {
  const headers: Record<string, string> = { "Coinche-Page": "1", ...buildHeader() };
  if (token) headers.Authorization = `Bearer ${token}`;
  if (key) headers["Coinche-Key"] = key;
  if (body) headers["Content-Type"] = body instanceof Blob ? "application/octet-stream" : "application/json";
  const answer = await fetch(path, {
    method,
    headers,
    body: body instanceof Blob ? body : body && JSON.stringify(body),
    signal: AbortSignal.timeout(patience),
  }).catch(() => Promise.reject(new Failure(0)));
  return accepted(answer).catch((failure: Failure) => {
    noteRefusal(failure.reason);
    throw failure;
  });
}

export async function request<T>(method: string, path: string, extras: Extras = {}): Promise<T> {
  const waits = extras.retry ? [...RETRY_WAITS_MS] : [];
  for (;;) {
    try {
      const answer = await send(method, path, extras);
      return await answer.json().catch(() => Promise.reject(new Failure(0)));
    } catch (error) {
      const wait = waits.shift();
      if (wait === undefined || !(error instanceof Failure && error.temporary)) throw error;
      await sleep(wait);
    }
  }
}

/** Sends a request that is safe to repeat, again and again until the server answers it. */
export async function insist<T>(method: string, path: string, extras: Extras & Insistence): Promise<T> {
  for (let failures = 0; extras.wanted(); failures++) {
    try {
      return await request<T>(method, path, extras);
    } catch (error) {
      // A limit on the rate refuses this try, but does not say whether an earlier one was carried out.
      const inDoubt = error instanceof Failure && error.status === 429 && (failures > 0 || extras.repeated);
      if (!inDoubt && !(error instanceof Failure && error.temporary)) throw error;
      extras.onDelay?.();
      if (failures === RETRY_WAITS_MS.length) extras.onLongDelay?.();
      await sleep(RETRY_WAITS_MS[Math.min(failures, RETRY_WAITS_MS.length - 1)] as number);
    }
  }
  throw new Failure(0);
}

/** Random bytes in hexadecimal. It uses `getRandomValues`, the only part of `crypto` that works over plain HTTP. */
export function randomHex(bytes = 16): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (b) => b.toString(16).padStart(2, "0")).join("");
}
