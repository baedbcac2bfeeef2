import type { MyTable } from "../shared/myTables";
import { openTable } from "../shared/opening";
import { settings } from "../shared/settings";
import { chosenLevel } from "../shared/setup";
import type { Seat } from "../shared/types";

/**
 * Posts to a route that opens a table with given hands, takes a seat there, and goes to its page. `notes` are stored
 * with the seat's token.
 */
export function playGivenDeal(
  path: string,
  seat: Seat,
  body: object = {},
  notes: Partial<MyTable> = {},
): Promise<void> {
  return openTable({ path, seat, notes, body: { ...body, pace: settings.get().pace, level: chosenLevel() } });
}
