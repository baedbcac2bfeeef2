// The real server, as other people's browsers would use it.
import { inject } from "vitest";
import { randomHex } from "../../src/shared/api";
import { SEATS } from "../../src/shared/seats";
import type { Rules, ScoreboardLine, Seat, View } from "../../src/shared/types";

declare module "vitest" {
  interface ProvidedContext {
    origin: string;
  }
}

const realFetch = fetch;

export function reachServer(path: string, init: RequestInit): Promise<Response> {
  return realFetch(inject("origin") + path, init);
}

export async function call<T>(method: string, path: string, body?: object, token?: string): Promise<T> {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const answer = await reachServer(path, { method, headers, body: body && JSON.stringify(body) });
  if (!answer.ok) throw new Error(`${method} ${path}: ${await answer.text()}`);
  return answer.json();
}

const NAMES = { S: "Ana", E: "Bruno", N: "Chloé", W: "Dara" };

export class Table {
  readonly tokens: Partial<Record<Seat, string>> = {};

  constructor(
    readonly id: string,
    readonly hostToken: string,
  ) {}

  static async open(rules: Rules = {}, start = "full"): Promise<Table> {
    const { id, token } = await call<{ id: string; token: string }>("POST", "/api/tables", { rules, start });
    return new Table(id, token);
  }

  /** A table of four people at the start of its first auction. */
  static async started(rules: Rules = {}): Promise<Table> {
    const table = await Table.open(rules);
    for (const seat of SEATS) await table.sit(seat);
    return table;
  }

  async sit(seat: Seat, entropy?: string): Promise<void> {
    const body = { name: NAMES[seat], key: randomHex(), entropy };
    this.tokens[seat] = (await call<{ token: string }>("POST", `/api/tables/${this.id}/seats/${seat}`, body)).token;
  }

  /** A seat's view, or without one a spectator's. */
  view(seat?: Seat): Promise<View> {
    return call("GET", `/api/tables/${this.id}`, undefined, seat && this.tokens[seat]);
  }

  /** Without an action, the seat makes its first legal one. */
  async act(seat: Seat, action?: string, entropy?: string): Promise<View> {
    const { version, legal } = await this.view(seat);
    const body = { action: action ?? legal[0], version, key: randomHex(), entropy };
    return call("POST", `/api/tables/${this.id}/actions`, body, this.tokens[seat]);
  }

  /** Each action is made by whoever is on turn. */
  async actInTurn(...actions: string[]): Promise<View> {
    let view = await this.view();
    for (const action of actions) view = await this.act(view.turn as Seat, action);
    return view;
  }

  scoreboard(): Promise<ScoreboardLine[]> {
    return call("GET", `/page/tables/${this.id}/sheet`);
  }
}
