import { result } from "./database";

/** An IndexedDB database with one store, whose values go under keys of the caller's choosing. */
export class Shelf {
  constructor(
    private database: string,
    private store: string,
  ) {}

  /** Requests are carried out in the order in which they were made. A write returns once it is on the disk. */
  async ask<T>(mode: IDBTransactionMode, request: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
    const opening = indexedDB.open(this.database, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(this.store);
    const database = await result(opening);
    return new Promise<T>((resolve, reject) => {
      const transaction = database.transaction(this.store, mode, { durability: "strict" });
      const asked = request(transaction.objectStore(this.store));
      transaction.oncomplete = () => resolve(asked.result);
      transaction.onabort = () => reject(transaction.error);
    }).finally(() => database.close());
  }

  async erase(): Promise<void> {
    await result(indexedDB.deleteDatabase(this.database));
  }
}
