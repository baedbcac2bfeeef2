// Erasing the player whom this browser is, and then all that the browser kept for them.

import { t } from "../i18n";
import { eraseAllHere } from "../offline/device";
import { serverless } from "../offline/mode";
import { addressOf } from "../shared/addresses";
import { Failure, insist } from "../shared/api";
import { settings } from "../shared/settings";
import { forgetAllKept, Kept } from "../shared/store";
import { toast } from "../shared/Toasts";

const PATIENCE_MS = 30_000;

/** Kept until it is answered, so that a page that is closed meanwhile leaves neither side half done. */
const asked = new Kept<{ id: string | null }>("erasing", { id: null });
const erased = new Kept("erased", { unsaid: false });

export function erase(id: string): Promise<void> {
  asked.set({ id });
  return resumeErasure();
}

export async function resumeErasure(onDelay?: () => void): Promise<void> {
  const { id } = asked.get();
  if (!id) return;
  const path = `/api/players/${id}`;
  try {
    await insist("DELETE", path, { wanted: () => true, patience: PATIENCE_MS, onDelay });
  } catch (refusal) {
    // An earlier answer may have taken the cookie away and then been lost, or another device may have been quicker.
    if (!(await isGone(path))) {
      asked.forget();
      throw refusal;
    }
  }
  await forgetEverything();
}

/** Clears this browser, and starts again from the home page. It never resolves, or the old page would go on. */
export async function forgetEverything(): Promise<never> {
  await eraseAllHere();
  // The language stays, or the next page might be one that they cannot read.
  const { language } = settings.get();
  forgetAllKept();
  if (language) settings.update({ language });
  erased.set({ unsaid: true });
  location.replace(addressOf("/"));
  return new Promise(() => {});
}

export function sayIfErased(): void {
  if (!erased.get().unsaid) return;
  erased.forget();
  toast(t(serverless ? "device.erased" : "data.erased"));
}

function isGone(path: string): Promise<boolean> {
  return insist("GET", path, { wanted: () => true }).then(
    () => false,
    (error) => error instanceof Failure && error.status === 404,
  );
}
