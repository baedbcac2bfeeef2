import { randomHex } from "../../src/shared/api";
import type { Entry, Sheet } from "../../src/sheet/types";
import { call } from "./server";

/** A sheet that the server has opened and scored. */
export async function sheetWith(opening: object, entries: Entry[]): Promise<Sheet> {
  const { id, token } = await call<{ id: string; token: string }>("POST", "/page/sheets", opening);
  const writer = randomHex();
  for (const entry of entries) {
    await call("POST", `/page/sheets/${id}/lines`, { key: randomHex(), writer, seen: 0, insist: true, entry }, token);
  }
  return call("GET", `/page/sheets/${id}`);
}
