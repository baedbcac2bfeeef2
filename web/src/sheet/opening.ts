import { randomHex, request, sleep } from "../shared/api";
import { Kept } from "../shared/store";
import type { Sent } from "../shared/types";
import { rememberSheet } from "./mySheets";
import { isRefusal, RETRY_MS } from "./sender";
import type { Heading, Ruling } from "./types";

/** The new sheet that was asked for, until the server has answered. */
export const opening = new Kept<{ asked?: Heading & Ruling & { key: string } }>("new-sheet", {});

export function askForSheet(wanted: Heading & Ruling): void {
  opening.set({ asked: { ...wanted, key: randomHex() } });
}

/** Asks until the server answers, and returns the sheet's id. It is null if no sheet is wanted, or no longer. */
export async function finishOpening(): Promise<string | null> {
  const body = opening.get().asked;
  const wanted = () => body !== undefined && opening.get().asked?.key === body.key;
  while (wanted()) {
    try {
      const { id, token } = await request<Sent["OpenedSheet"]>("POST", "/page/sheets", { body });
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
