// On the page: requests to Python in the worker.
import { accepted, Failure } from "../shared/failure";
import { engine, listen, send } from "./engine";
import type { Envelope, FromPython, ToPython } from "./messages";
import { playsLocally, root } from "./mode";
import { noteTrouble } from "./persistence";

export interface Asked {
  method: string;
  path: string;
  body?: object;
  key?: string;
}

/** Far more than Python takes, so that it still refuses a file that is too large, and no more of it is read. */
const MOST_FILE_BYTES = 262_144;

let asked = 0;

export function tellPython(message: ToPython): void {
  send({ root, message } satisfies Envelope);
}

/** Hears Python, and why the engine has stopped if it does, until the function that is returned is called. */
export function hearPython(hear: (message: FromPython) => void, stopped: (failure: Failure) => void): () => void {
  const ends = [
    listen((sent) => {
      const message = sent as FromPython;
      if (message.kind === "storage") noteTrouble(message.trouble);
      hear(message);
    }),
    engine.subscribe(() => {
      const state = engine.get();
      if (state.phase !== "failed") return;
      stopped(state.cause === "old_browser" ? refused(501, "engine_unfit") : refused(503, "engine_stopped"));
    }),
  ];
  return () => {
    for (const end of ends) end();
  };
}

export function refused(status: number, reason: string): Failure {
  return new Failure(status, reason, reason);
}

/** It starts the engine if need be, and waits for it however long that takes. */
export async function toPython({ method, path, body, key }: Asked): Promise<Response> {
  if (!playsLocally()) throw refused(501, "server_needed");
  const content =
    body instanceof Blob
      ? { file: [...new Uint8Array(await body.slice(0, MOST_FILE_BYTES).arrayBuffer())] }
      : { body: body && JSON.stringify(body) };
  const number = ++asked;
  let deafen = () => {};
  const answer = new Promise<Response>((resolve, reject) => {
    deafen = hearPython((message) => {
      if (message.kind === "answer" && message.number === number) {
        resolve(new Response(message.body, { status: message.status }));
      }
    }, reject);
    tellPython({ kind: "request", number, method, path, key, ...content });
  });
  return accepted(await answer.finally(deafen));
}
