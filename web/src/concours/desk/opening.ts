import { insist, randomHex } from "../../shared/api";
import { isRecent, sayDelayed } from "../../shared/errands";
import { Kept } from "../../shared/store";
import type { Sent } from "../../shared/types";
import { linkTo, rememberConcours } from "../links";

interface Asked {
  /** What was asked for: a new concours's plan, or the name and date of a file. */
  what: string;
  key: string;
  at: number;
}

/** It is kept until the server answers, so that asking for the same again, after a reload too, makes no second one. */
const pending = new Kept<{ asked?: Asked & { plan?: Sent["WholePlan"] } }>("new-concours", {});
const IMPORT_PATIENCE_MS = 60_000;

export function openConcours(plan: Sent["WholePlan"]): Promise<void> {
  return open("/page/concours", plan, JSON.stringify(plan), { plan });
}

export function importConcours(file: File): Promise<void> {
  return open("/page/concours/files", file, `${file.name} ${file.lastModified}`, {}, IMPORT_PATIENCE_MS);
}

/** The new concours whose answer a reload cut off, if any. */
export function unanswered(): Sent["WholePlan"] | undefined {
  const { asked } = pending.get();
  return asked && isRecent(asked.at) ? asked.plan : undefined;
}

async function open(path: string, body: object, what: string, notes: object, patience?: number): Promise<void> {
  const before = pending.get().asked;
  const repeated = before?.what === what;
  const asked = { ...notes, what, key: repeated ? before.key : randomHex(), at: Date.now() };
  pending.set({ asked });
  try {
    const manner = { repeated, wanted: () => isRecent(asked.at), onLongDelay: sayDelayed };
    const { id, token } = await insist<Sent["OpenedConcours"]>("POST", path, {
      body,
      key: asked.key,
      patience,
      ...manner,
    });
    rememberConcours(id, { desk: token });
    location.assign(linkTo(id, "desk", token));
  } finally {
    pending.set({});
  }
  // The button stays busy while the page is left, and works again if Back restores it.
  await new Promise((resume) => addEventListener("pageshow", resume, { once: true }));
}
