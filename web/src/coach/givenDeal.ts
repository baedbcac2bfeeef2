import { request } from "../shared/api";
import { type MyTable, remember, sitDown } from "../shared/myTables";
import { settings } from "../shared/settings";
import { chosenLevel } from "../shared/setup";
import type { Seat, Sent, View } from "../shared/types";

/**
 * Posts to a route that opens a table with given hands, takes a seat there, and goes to its page. `notes` are stored
 * with the seat's token.
 */
export async function playGivenDeal(
  path: string,
  seat: Seat,
  body: object = {},
  notes: Partial<MyTable> = {},
): Promise<void> {
  const { pace, name } = settings.get();
  const { id, token } = await request<Sent["OpenedTable"]>("POST", path, {
    body: { ...body, pace, level: chosenLevel() },
  });
  remember(id, { hostToken: token, ...notes });
  await sitDown(await request<View>("GET", `/api/tables/${id}`, { retry: true }), seat, name);
  location.assign(`/t/${id}`);
}
