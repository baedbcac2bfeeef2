import { serverless } from "../offline/mode";
import { isOnItsOwn } from "../offline/reach";
import { askPython, randomHex, request } from "../shared/api";
import { serverNow } from "../shared/setup";
import { sleep } from "../shared/sleep";
import { Kept } from "../shared/store";
import type { Sent } from "../shared/types";
import { copyOf, unopened } from "./copies";
import { FORESEEN, questionOf } from "./foresight";
import { rememberSheet } from "./mySheets";
import { isRefusal, outboxOf, RETRY_MS } from "./sender";
import type { Heading, Ruling, Sheet } from "./types";

/** The new sheet that was asked for, until the server has answered. */
export const opening = new Kept<{ asked?: Heading & Ruling & { key: string } }>("new-sheet", {});

export function askForSheet(wanted: Heading & Ruling): void {
  opening.set({ asked: { ...wanted, key: randomHex() } });
}

/** With no network, a sheet is the server's all the same. Its opening and its names wait to be sent, like its lines. */
async function beginHere(
  body: Heading & Ruling & { key: string },
  wanted: () => boolean,
): Promise<Sent["OpenedSheet"]> {
  const { key, rules, rules_name, names, first_dealer, clockwise } = body;
  const opened = await askPython<Sent["OpenedSheet"]>("POST", `${FORESEEN}/id`, { body: { key } });
  const empty = await askPython<Sheet>("POST", FORESEEN, { body: questionOf(body, []) });
  if (wanted() && !copyOf(opened.id)) {
    const blank = { ...empty, rules_name, opened: serverNow(), linked: 0 };
    outboxOf(opened.id).update({ heading: { key: randomHex(), names, first_dealer, clockwise } });
    unopened.update({ [opened.id]: { asked: { key, rules, rules_name }, blank } });
  }
  return opened;
}

/** Asks until the server answers, and returns the sheet's id. It is null if no sheet is wanted, or no longer. */
export async function finishOpening(): Promise<string | null> {
  const body = opening.get().asked;
  const wanted = () => opening.get().asked?.key === body?.key;
  while (body && wanted()) {
    try {
      const { id, token } = await (isOnItsOwn() && !serverless
        ? beginHere(body, wanted)
        : request<Sent["OpenedSheet"]>("POST", "/page/sheets", { body }));
      if (!wanted()) break;
      rememberSheet(id, token);
      opening.set({});
      return id;
    } catch (error) {
      if (wanted() && isRefusal(error)) {
        opening.set({});
        throw error;
      }
      await sleep(RETRY_MS);
    }
  }
  return null;
}
