// Who answers a request on a served site. The server is real; the engine only notes what it is asked.
import { beforeEach, describe, expect, test, vi } from "vitest";
import type { Envelope } from "../src/offline/messages";
import {
  answer,
  elapse,
  loadPage,
  losingAnswers,
  network,
  offline,
  online,
  silent,
  slowBy,
  storage,
} from "./support/browser";

const LOCAL = `${"a".repeat(14)}${"0".repeat(10)}`;
const ALONE = { bots: { E: "club", N: "club", W: "club" } };
const host = vi.hoisted(() => ({ asked: [] as string[], listeners: new Set<(message: unknown) => void>() }));

vi.mock("../src/offline/engine", () => ({
  engine: { subscribe: () => () => {} },
  listen: (listener: (message: unknown) => void) => {
    host.listeners.add(listener);
    return () => host.listeners.delete(listener);
  },
  send: ({ message }: Envelope) => {
    if (message.kind !== "request") return;
    host.asked.push(message.path);
    const sent = { kind: "answer", number: message.number, status: 200, body: JSON.stringify({ id: LOCAL }) };
    for (const listener of [...host.listeners]) listener(sent);
  },
}));

/** Who has answered after this long, or the status of the failure. */
async function answerer(ms: number, method: string, path: string, body?: object, key?: string): Promise<unknown> {
  const { request } = await import("../src/shared/api");
  let outcome: unknown = "nobody yet";
  request<{ id?: string }>(method, path, { body, key }).then(
    ({ id }) => (outcome = id === LOCAL ? "device" : "server"),
    ({ status }) => (outcome = status),
  );
  await elapse(ms);
  await elapse(1);
  return outcome;
}

const sample = (ms: number, rules = {}) => answerer(ms, "POST", "/page/rules/sample", rules);
const opening = (ms: number, key: string, body: object = ALONE) => answerer(ms, "POST", "/page/tables", body, key);
const newKey = () => crypto.randomUUID();

beforeEach(() => {
  host.asked = [];
});

test("someone who has not opted in never reaches the engine", async () => {
  network.writes = offline;
  expect([await sample(0), await opening(0, newKey())]).toEqual([0, 0]);
  expect(await answerer(0, "GET", `/api/tables/${LOCAL}`)).toBe(404);
  expect(host.asked).toEqual([]);
});

describe("for someone who has opted in", () => {
  beforeEach(() => {
    storage.set("coinche.offline", JSON.stringify({ optedIn: true }));
  });

  test("a server that answers or refuses is the only one asked", async () => {
    expect([await sample(0), await sample(0, { target: 0 }), await opening(0, newKey())]).toEqual([
      "server",
      422,
      "server",
    ]);
    network.writes = () => answer({ reason: "no_room_for_tables" }, 503);
    expect(await opening(5000, newKey())).toBe(503);
    expect(host.asked).toEqual([]);
  });

  test("a local id never goes to the server", async () => {
    expect(await answerer(0, "GET", `/api/tables/${LOCAL}/record?match=1`)).toBe("device");
    expect(await answerer(0, "POST", `/page/sheets/${LOCAL}/lines`, {})).toBe("device");
    expect(network.sent).toEqual([]);
  });

  test.each([
    ["is gone", offline, 0],
    ["is behind a proxy that cannot reach it", () => answer({}, 502), 0],
    ["is of another build", () => answer({ reason: "other_build" }, 503), 0],
    ["hangs", silent, 3000],
  ])("the device answers when the server %s, and the server again once it is back", async (_, route, ms) => {
    const { serverReached } = await import("../src/offline/transport");
    network.writes = route;
    expect([await sample(ms), await sample(0), await opening(ms, newKey())]).toEqual(["device", "device", "device"]);
    expect(serverReached.get()).toBe(false);
    network.writes = online;
    expect([await opening(0, newKey()), serverReached.get(), await sample(0)]).toEqual(["server", true, "server"]);
    await elapse(10_000);
    expect(serverReached.get()).toBe(true);
  });

  test("a request for a local table does not wait behind one for a server that is gone", async () => {
    const { runErrand } = await import("../src/shared/errands");
    network.writes = offline;
    for (const id of ["f".repeat(24), LOCAL]) runErrand(`/page/tables/${id}/abandon`, "token", {});
    await elapse(1000);
    expect(host.asked).toEqual([`/page/tables/${LOCAL}/abandon`]);
  });

  test("a table for friends is never opened on the device", async () => {
    network.writes = offline;
    expect(await opening(0, newKey(), { start: "host" })).toBe(0);
  });

  test.each([
    ["lost", losingAnswers],
    ["late", slowBy(4000)],
  ])("an opening whose answer was %s stays on the device, through a reload", async (_, route) => {
    const key = newKey();
    network.writes = route;
    expect(await opening(5000, key)).toBe("device");
    network.writes = online;
    await loadPage();
    expect(await opening(0, key)).toBe("device");
  });

  test("an opening that the server has answered is not made again on the device", async () => {
    const key = newKey();
    expect(await opening(0, key)).toBe("server");
    network.writes = offline;
    await loadPage();
    expect([await opening(5000, key), host.asked]).toEqual([0, []]);
  });
});
