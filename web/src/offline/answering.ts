// In the worker: joins Python to the page and to the logs.
import { troubleOf } from "./database";
import { Logs } from "./logs";
import type { Envelope, FromPython } from "./messages";
import type { Python } from "./python";
import { forgetSnapshot } from "./snapshots";

type Method = "append" | "load" | "eventsAfter" | "eventWithKey" | "deals" | "endedMatches";

interface Messages {
  Answerer(
    storage: (method: Method, values: string) => Promise<string>,
    post: (text: string) => void,
  ): { receive(text: string): void };
}

/** Given the running Python and a way to the page, returns what takes the page's messages. */
export async function startAnswering(
  python: Python,
  post: (message: FromPython) => void,
): Promise<(message: unknown) => void> {
  let logs: Logs | undefined;

  /** The page hears how every write went, since no request of its own waits for a bot's. */
  async function storage(method: Method, values: string): Promise<string> {
    try {
      const call = (): Promise<unknown> => Reflect.apply((logs as Logs)[method], logs, JSON.parse(values));
      const value = await call().catch(async (error) => {
        if (troubleOf(error).code !== "storage_full") throw error;
        // The snapshot only makes the next start quicker, and takes the room of hundreds of matches.
        await forgetSnapshot();
        return call();
      });
      if (method === "append" && value) post({ kind: "storage", trouble: "" });
      return JSON.stringify({ value });
    } catch (error) {
      const { code, params } = troubleOf(error);
      if (code !== "storage_crowded") post({ kind: "storage", trouble: code });
      return JSON.stringify({ trouble: code, params });
    }
  }

  const answering = python
    .pyimport<Messages>("coinche.offline.answering.messages")
    .Answerer(storage, (text) => post(JSON.parse(text)));
  const receive = (message: Envelope["message"]) => answering.receive(JSON.stringify(message));
  return (envelope) => {
    const { root, message } = envelope as Envelope;
    logs ??= new Logs(root, receive);
    receive(message);
  };
}
