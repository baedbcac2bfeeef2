// What this browser saw and sent before and during each deal, to hold the server to it afterwards.
import { randomHex } from "../shared/api";
import { Kept } from "../shared/store";
import type { Seat, Trick, View } from "../shared/types";

export interface Testimony {
  /** The hash as first seen, before the deal. */
  commitment?: string;
  /** Whether the table said that the hands were given, when it was first seen. Only then is no proof owed. */
  given?: boolean;
  value?: string;
  /** Whether the server said that it had the value. It may not then deal without it. */
  received?: boolean;
  seat?: Seat;
  /** The first hand seen, and the first seen in the play, which a deal in two stages adds to. */
  auctionHand?: string;
  playHand?: string;
  /** By their number, as `trickText` writes them. */
  tricks?: Record<number, string>;
  /** How many there had been when those tricks were seen. */
  takeBacks?: number;
}

const KEPT_DEALS = 300;
const KEPT_TABLES = 40;

export function trickText({ leader, cards, winner }: Trick): string {
  return [leader, ...cards, winner].join(" ");
}

class Witness extends Kept<Record<number, Testimony>> {
  see(view: View): void {
    const { serial, given, take_backs: takeBacks } = view.page;
    this.note(serial + 1, { commitment: view.commitment, given });
    if (serial) this.note(serial, { given });
    if (takeBacks > (this.get()[serial]?.takeBacks ?? 0)) {
      this.update({ [serial]: { ...this.get()[serial], takeBacks, tricks: {} } });
    }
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

  /** This browser's value for the next deal. It is drawn only once that deal's hash is noted. */
  valueFor(view: View): string {
    const serial = view.page.serial + 1;
    this.note(serial, { commitment: view.commitment, value: randomHex() });
    return this.get()[serial]?.value as string;
  }

  noteReceived(view: View): void {
    this.note(view.page.serial + 1, { received: true });
  }

  /** The value for a deal to come goes with the seat, whose next holder may send another. */
  leaveSeat(): void {
    const [serial, next] = Object.entries(this.get()).at(-1) ?? [];
    if (serial && next?.value && !next.seat) this.update({ [serial]: { commitment: next.commitment } });
  }

  /** What was seen first stands. */
  private note(serial: number, facts: Testimony): void {
    const known = this.get()[serial] ?? {};
    if (Object.keys(facts).every((fact) => fact in known)) return;
    const { [serial - KEPT_DEALS]: _, ...kept } = this.get();
    this.set({ ...kept, [serial]: { ...facts, ...known } });
  }
}

const witnesses = new Map<string, Witness>();

const recent = new Kept<{ tables: string[] }>("witnessed", { tables: [] });

/** Forgets the tables seen longest ago. A browser whose storage is full could not keep a new seat's token. */
export function makeRoomFor(tableId: string): void {
  const tables = [tableId, ...recent.get().tables.filter((other) => other !== tableId)];
  for (const old of tables.splice(KEPT_TABLES)) witnessOf(old).forget();
  recent.set({ tables });
}

export function witnessOf(tableId: string): Witness {
  if (!witnesses.has(tableId)) witnesses.set(tableId, new Witness(`witness.${tableId}`, {}));
  return witnesses.get(tableId) as Witness;
}
