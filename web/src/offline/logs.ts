// The append-only logs of this device's tables and sheets. The bodies are the engine's JSON, and mean nothing here.
import type { Team } from "../shared/types";
import { Database, result, type Stores, Trouble } from "./database";

/** How many tables and sheets one device keeps. */
const MOST_LOGS = 10_000;

export interface Head {
  /** A table's id, or "sheet:" and a sheet's. */
  log: string;
  version: number;
  /** When it was last written, in seconds since 1970. */
  at: number;
  /** Whether a match has begun and not ended. */
  playing: boolean;
}

/** As `EndedMatch` in `store/appends.py`. */
export interface EndedMatch {
  number: number;
  ended_at: number;
  format: string;
  rules: string;
  seats: string;
  deals: number;
  ns: number;
  ew: number;
  winner: Team | null;
}

export interface Append {
  log: string;
  /** The version that the writer last saw, or 0 to open the log. */
  after: number;
  events: string[];
  at: number;
  key: string | null;
  snapshot: string | null;
  deals: { match: number; number: number; body: string }[];
  ended: EndedMatch | null;
  dealt: boolean;
}

/** What the other tabs are told. A deletion with no log is of all of them. */
export type Notice = { kind: "appended"; log: string; version: number } | { kind: "deleted"; log: string | null };

/** The keys that begin with these parts, from `first` on. An array sorts after every number. */
function under(parts: (string | number)[], first = 0): IDBKeyRange {
  return IDBKeyRange.bound([...parts, first], [...parts, []]);
}

async function bodies(store: IDBObjectStore, keys: IDBKeyRange): Promise<string[]> {
  return (await result(store.getAll(keys))).map(({ body }) => body);
}

export class Logs {
  private database: Database;
  private channel: BroadcastChannel;

  /** Two sites may share an origin, so each has a database named after its `root`. */
  constructor(root: string, onNotice?: (notice: Notice) => void) {
    this.database = new Database(`coinche-logs ${root}`);
    this.channel = new BroadcastChannel(this.database.name);
    if (onNotice) this.channel.onmessage = ({ data }) => onNotice(data);
  }

  /** False if the log has moved on, or the key is in use. Then nothing is stored. */
  async append(append: Append): Promise<boolean> {
    const { log, after, events } = append;
    const stored = await this.database.transact("readwrite", (stores) => write(stores, append));
    if (stored) this.tell({ kind: "appended", log, version: after + events.length });
    return stored;
  }

  load(log: string): Promise<{ snapshot: string | null; events: string[] }> {
    return this.database.transact("readonly", async ({ snapshots, events }) => {
      const { version = 0, body = null } = (await result(snapshots.get(log))) ?? {};
      return { snapshot: body, events: await bodies(events, under([log], version + 1)) };
    });
  }

  eventsAfter(log: string, version: number): Promise<string[]> {
    return this.database.transact("readonly", ({ events }) => bodies(events, under([log], version + 1)));
  }

  async eventWithKey(log: string, key: string): Promise<string | null> {
    const event = await this.database.transact("readonly", ({ events }) => result(events.index("key").get([log, key])));
    return event?.body ?? null;
  }

  /** A match's finished deals, from number `first` on. */
  deals(log: string, match: number, first: number): Promise<string[]> {
    return this.database.transact("readonly", ({ deals }) => bodies(deals, under([log, match], first)));
  }

  /** Those of one table, in order, or those of every table. */
  endedMatches(log?: string): Promise<(EndedMatch & { log: string })[]> {
    return this.database.transact("readonly", ({ matches }) => result(matches.getAll(log && under([log]))));
  }

  heads(): Promise<Head[]> {
    return this.database.transact("readonly", ({ logs }) => result(logs.getAll()));
  }

  async delete(log: string): Promise<void> {
    await this.database.transact("readwrite", async ({ logs, snapshots, events, deals, matches }) => {
      for (const store of [logs, snapshots]) store.delete(log);
      for (const store of [events, deals, matches]) store.delete(under([log]));
    });
    this.tell({ kind: "deleted", log });
  }

  async erase(): Promise<void> {
    await this.database.erase();
    this.tell({ kind: "deleted", log: null });
  }

  private tell(notice: Notice): void {
    this.channel.postMessage(notice);
  }
}

async function write(stores: Stores, append: Append): Promise<boolean> {
  const { log, after, events, at, key, snapshot, deals, ended, dealt } = append;
  const head: Head | undefined = await result(stores.logs.get(log));
  if ((head?.version ?? 0) !== after) return false;
  if (key && (await result(stores.events.index("key").count([log, key])))) return false;
  if (!head && (await result(stores.logs.count())) >= MOST_LOGS) {
    throw new Trouble("storage_crowded", { limit: MOST_LOGS });
  }
  const version = after + events.length;
  stores.logs.put({ log, version, at, playing: dealt || (!ended && Boolean(head?.playing)) } satisfies Head);
  for (const [place, body] of events.entries()) {
    stores.events.add({ log, version: after + place + 1, body, ...(key && place === 0 ? { key } : {}) });
  }
  if (snapshot) stores.snapshots.put({ log, version, body: snapshot });
  for (const deal of deals) stores.deals.add({ log, ...deal });
  if (ended) stores.matches.add({ log, ...ended });
  return true;
}
