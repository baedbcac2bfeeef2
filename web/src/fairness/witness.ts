// A record of what this browser saw and sent before and during each deal, which the deal's proof is checked against.
import { randomHex } from "../shared/api";
import { Kept } from "../shared/store";
import type { Seat, Trick, View } from "../shared/types";

export interface Testimony {
  /** The hash of the deal's secret, as first seen before the deal. */
  commitment?: string;
  /** Whether the table said from the start that its hands were given. Only such a deal may lack a proof. */
  given?: boolean;
  /** The random value that this browser drew for the shuffle. */
  value?: string;
  /** Whether the server acknowledged this browser's value. If it did, the proof must include that value. */
  received?: boolean;
  seat?: Seat;
  /** The hand as first seen during the calls, and in the play. They differ when some cards come after the calls. */
  auctionHand?: string;
  playHand?: string;
  /** Belote's turned card, and the seat that was seen to get it. */
  turned?: string;
  taker?: Seat;
  /** The finished tricks that were seen, by their number, as `trickText` writes them. */
  tricks?: Record<number, string>;
  /** How many take-backs the deal had had when those tricks were seen. */
  takeBacks?: number;
}

const KEPT_DEALS = 300;
const KEPT_TABLES = 40;

export function trickText({ leader, cards, winner }: Trick): string {
  return [leader, ...cards, winner].join(" ");
}

/** What still holds after a take-back. In Belote another seat may then take, and the stock is shared out differently. */
export function afterTakeBack(seen: Testimony = {}): Testimony {
  const { playHand: _, taker: __, ...beforeTheTake } = seen;
  return { ...(seen.turned ? beforeTheTake : seen), tricks: {} };
}

class Witness extends Kept<Record<number, Testimony>> {
  see(view: View): void {
    const { serial, given, take_backs: takeBacks } = view.page;
    this.note(serial + 1, { commitment: view.commitment, given });
    if (serial) this.note(serial, { given });
    // A table's hands are all given or none, and its earlier deals may have been played on another device.
    for (let earlier = 1; given && earlier < serial; earlier++) this.note(earlier, { given });
    if (takeBacks > (this.get()[serial]?.takeBacks ?? 0)) {
      this.update({ [serial]: { ...afterTakeBack(this.get()[serial]), takeBacks } });
    }
    if (view.turned) this.note(serial, { turned: view.turned });
    if (view.turned && view.contract && view.phase === "play") this.note(serial, { taker: view.contract.taker });
    if (view.seat && view.turn) {
      const sameSeat = (this.get()[serial]?.seat ?? view.seat) === view.seat;
      const hand = view.hand.join(" ");
      if (sameSeat) this.note(serial, { seat: view.seat, [view.phase === "play" ? "playHand" : "auctionHand"]: hand });
    }
    const number = view.tricks_won.NS + view.tricks_won.EW;
    const seen = this.get()[serial];
    if (view.last_trick && !seen?.tricks?.[number]) {
      this.update({ [serial]: { ...seen, tricks: { ...seen?.tricks, [number]: trickText(view.last_trick) } } });
    }
  }

  /**
   * This browser's random value for the next deal. The deal's hash is noted with it, so that the server cannot choose
   * its secret after seeing the value.
   */
  valueFor(view: View): string {
    const serial = view.page.serial + 1;
    this.note(serial, { commitment: view.commitment, value: randomHex() });
    return this.get()[serial]?.value as string;
  }

  noteReceived(view: View): void {
    this.note(view.page.serial + 1, { received: true });
  }

  /** Forgets the value sent for a deal that has not begun, since the seat's next holder may replace it. */
  leaveSeat(): void {
    const [serial, next] = Object.entries(this.get()).at(-1) ?? [];
    if (serial && next?.value && !next.seat) this.update({ [serial]: { commitment: next.commitment } });
  }

  /** Adds facts about a deal. A known fact is never overwritten, so the server cannot change its story later. */
  private note(serial: number, facts: Testimony): void {
    const known = this.get()[serial] ?? {};
    if (Object.keys(facts).every((fact) => fact in known)) return;
    const { [serial - KEPT_DEALS]: _, ...kept } = this.get();
    this.set({ ...kept, [serial]: { ...facts, ...known } });
  }
}

const witnesses = new Map<string, Witness>();

const recent = new Kept<{ tables: string[] }>("witnessed", { tables: [] });

/** Forgets the tables seen longest ago, so that storage never gets too full to keep a new seat's token. */
export function makeRoomFor(tableId: string): void {
  const tables = [tableId, ...recent.get().tables.filter((other) => other !== tableId)];
  for (const old of tables.splice(KEPT_TABLES)) witnessOf(old).forget();
  recent.set({ tables });
}

export function witnessOf(tableId: string): Witness {
  if (!witnesses.has(tableId)) witnesses.set(tableId, new Witness(`witness.${tableId}`, {}));
  return witnesses.get(tableId) as Witness;
}
