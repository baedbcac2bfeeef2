// How safe this device's storage is.
import { Store } from "../shared/store";

interface StorageState {
  /** Whether the browser has promised not to clear it. Null until that is known. */
  persistent: boolean | null;
  /** The code of the refusal that stops anything from being stored, if one does. */
  trouble: string;
}

export const storage = new Store<StorageState>({ persistent: null, trouble: "" });
let asked = false;

export function noteTrouble(trouble: string): void {
  if (trouble !== storage.get().trouble) storage.update({ trouble });
}

/** Firefox asks the player, so this waits until there is something to keep. Each page asks once. */
export function askToPersist(): void {
  if (!asked) notePersistence(navigator.storage?.persist());
  asked = true;
}

export function lookAtPersistence(): void {
  notePersistence(navigator.storage?.persisted());
}

/** Over plain HTTP there is nobody to ask. */
function notePersistence(answer = Promise.resolve(false)): void {
  answer.catch(() => false).then((persistent) => storage.update({ persistent }));
}
