// The IndexedDB database of this device's tables and sheets, and why it may fail. docs/offline.md has its format.
import type { Params } from "../shared/types";

/**
 * Raise it with any change to what is stored, also inside an event or a snapshot, and add a step to `upgrade`. That is
 * how an older release knows to refuse the database.
 */
const VERSION = 1;

export const STORES = ["logs", "events", "snapshots", "deals", "matches"] as const;
export type StoreName = (typeof STORES)[number];

/** Its code is one of `NotStored`, in `protocol/errors.py`. */
export class Trouble extends Error {
  constructor(
    readonly code: string,
    readonly params: Params = {},
  ) {
    super(code);
  }
}

export function troubleOf(error: unknown): Trouble {
  if (error instanceof Trouble) return error;
  const { name = "", message = "" } = error instanceof DOMException ? error : {};
  if (name === "VersionError") return new Trouble("storage_newer");
  // A disk that is full, as opposed to a quota that is used up, may be named only in the message.
  const full = name === "QuotaExceededError" || /space|full/i.test(message);
  return new Trouble(full ? "storage_full" : "storage_refused");
}

function upgrade(database: IDBDatabase, from: number): void {
  if (from < 1) {
    database.createObjectStore("logs", { keyPath: "log" });
    database.createObjectStore("events", { keyPath: ["log", "version"] }).createIndex("key", ["log", "key"]);
    database.createObjectStore("snapshots", { keyPath: "log" });
    database.createObjectStore("deals", { keyPath: ["log", "match", "number"] });
    database.createObjectStore("matches", { keyPath: ["log", "number"] });
  }
}

export function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export type Stores = Record<StoreName, IDBObjectStore>;

export class Database {
  private opening: Promise<IDBDatabase> | null = null;

  constructor(readonly name: string) {}

  /** Does the work in one transaction, so that all of it is stored or none. A write returns once it is on the disk. */
  async transact<T>(mode: IDBTransactionMode, work: (stores: Stores) => Promise<T>): Promise<T> {
    const begin = async () => (await this.open()).transaction(STORES, mode, { durability: "strict" });
    try {
      // Safari drops a connection without a word while a phone sleeps, so a new one is tried.
      const transaction = await begin().catch(() => this.close().then(begin));
      const committed = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const stores = Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)])) as Stores;
      const working = work(stores).catch((error) => {
        // If the browser has given up the transaction itself, it knows the cause best.
        if (transaction.error) throw transaction.error;
        transaction.abort();
        throw error;
      });
      return (await Promise.all([working, committed]))[0];
    } catch (error) {
      await this.close();
      throw troubleOf(error);
    }
  }

  /** It also removes a newer release's database, which could not be opened. */
  async erase(): Promise<void> {
    await result(indexedDB.deleteDatabase(this.name));
  }

  private open(): Promise<IDBDatabase> {
    this.opening ??= this.connect();
    return this.opening;
  }

  private async connect(): Promise<IDBDatabase> {
    const request = indexedDB.open(this.name, VERSION);
    request.onupgradeneeded = ({ oldVersion }) => upgrade(request.result, oldVersion);
    const database = await result(request);
    // An erasure, or a newer release in another tab, waits for every connection to close.
    database.onversionchange = () => this.close();
    return database;
  }

  private async close(): Promise<void> {
    const { opening } = this;
    this.opening = null;
    (await opening?.catch(() => null))?.close();
  }
}
