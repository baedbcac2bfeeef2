// How the ways in which a browser's storage fails are named to the player.
import { expect, test, vi } from "vitest";
import { Database } from "../src/offline/database";

test.each([
  ["SecurityError", "The operation is insecure.", "storage_refused"],
  ["UnknownError", "Internal error opening backing store for indexedDB.open.", "storage_refused"],
  ["UnknownError", "Encountered full disk while opening backing store for indexedDB.open.", "storage_full"],
  ["QuotaExceededError", "", "storage_full"],
])("%s: %s is %s", async (name, message, code) => {
  vi.stubGlobal("indexedDB", {
    open() {
      throw new DOMException(message, name);
    },
  });
  await expect(new Database("any").transact("readwrite", async () => {})).rejects.toMatchObject({ code });
});
