// Each test that imports this starts with a new sheet, which this browser may write on.
import { beforeEach } from "vitest";
import { randomHex } from "../../src/shared/api";
import type { Keeper } from "../../src/sheet/keeper";
import type { Change, Entry, Sheet } from "../../src/sheet/types";
import { elapse, loadPage, network, type Route, storage } from "./browser";
import { call } from "./server";

export let id: string;
export let token: string;
export let movedTo: string[];

beforeEach(async () => {
  movedTo = [];
  ({ id, token } = await call<{ id: string; token: string }>("POST", "/page/sheets", {}));
  storage.set("coinche.sheets", JSON.stringify({ [id]: { token, visited: 0 } }));
});

export function turnTo(sheet: string): void {
  id = sheet;
}

/** A deal that the tests tell from the others by the takers' points. */
export function took(points: number): Entry {
  return { takers: "NS", bid: "80", points: { NS: points } };
}

export function pointsOn(sheet: Sheet | null) {
  return sheet?.lines.map(({ entry }) => entry.points?.NS);
}

export async function pointsOnServer() {
  return pointsOn(await call("GET", `/page/sheets/${id}`));
}

export function someoneElseWrites(entry: Entry | null, line?: string): Promise<Sheet> {
  const body = { key: randomHex(), writer: randomHex(), seen: 0, insist: true, entry, line };
  return call("POST", `/page/sheets/${id}/lines`, body, token);
}

export async function win(): Promise<void> {
  await call("POST", `/page/sheets/${id}/rules`, { rules: { target: 500 } }, token);
  await someoneElseWrites({ takers: "NS", bid: "capot", swept: "NS" });
}

export async function startKeeper(): Promise<Keeper> {
  const keeper = new (await import("../../src/sheet/keeper")).Keeper(id, (rematch) => movedTo.push(rematch));
  await elapse();
  return keeper;
}

export async function reload(hash = ""): Promise<Keeper> {
  await loadPage(`http://coinche.test/sheet/${id}${hash}`);
  return startKeeper();
}

export function enter(keeper: Keeper, ...points: number[]): void {
  for (const each of points) keeper.submit(keeper.nextPlace(), took(each));
}

export function setNetwork(route: Route): void {
  network.reads = network.writes = route;
}

export function outbox(): Change[] {
  return JSON.parse(storage.get(`coinche.outbox.${id}`) ?? "{}").changes;
}
