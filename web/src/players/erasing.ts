// Erasing the player whom this browser is, and then all that the browser kept for them.
import { Failure, insist } from "../shared/api";
import { settings } from "../shared/settings";
import { forgetAllKept, Kept } from "../shared/store";

const PATIENCE_MS = 30_000;

/** Kept until it is answered, so that a page that is closed meanwhile leaves neither side half done. */
const asked = new Kept<{ id: string | null }>("erasing", { id: null });

export function erase(id: string): Promise<void> {
  asked.set({ id });
  return resumeErasure();
}

export async function resumeErasure(): Promise<void> {
  const { id } = asked.get();
  if (!id) return;
  const path = `/api/players/${id}`;
  try {
    await insist("DELETE", path, { wanted: () => true, patience: PATIENCE_MS });
  } catch (refusal) {
    // An earlier answer may have taken the cookie away and then been lost, or another device may have been quicker.
    if (!(await isGone(path))) {
      asked.forget();
      throw refusal;
    }
  }
  // The language stays, or the next page might be one that they cannot read.
  const { language } = settings.get();
  forgetAllKept();
  if (language) settings.update({ language });
  location.replace("/");
}

function isGone(path: string): Promise<boolean> {
  return insist("GET", path, { wanted: () => true }).then(
    () => false,
    (error) => error instanceof Failure && error.status === 404,
  );
}
