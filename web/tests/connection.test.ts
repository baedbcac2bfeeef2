import { beforeEach, expect, test, vi } from "vitest";
import type { View } from "../src/shared/types";
import type { Link } from "../src/table/link";
import { answer, elapse, fire, lastSocket, loadPage, network, offline, setHidden, silent } from "./support/browser";

const ABNORMAL_CLOSE = 1006;

async function connect(token: string | null = "secret") {
  const { Connection } = await import("../src/table/connection");
  const versions: number[] = [];
  const views: View[] = [];
  const tokenEnded = vi.fn();
  const view = (view: View) => views.push(view) && versions.push(view.version);
  const connection = new Connection("t1", { view, tokenEnded });
  connection.open(token);
  return { connection, views, versions, tokenEnded, status: () => connection.status.get() };
}

async function live() {
  const connected = await connect();
  lastSocket().accept().push({ version: 5 });
  return connected;
}

/** Fails the socket, and returns how long the page waited before it opened another. */
async function waitAfterFailure(): Promise<number> {
  const failedAt = Date.now();
  lastSocket().end(ABNORMAL_CLOSE);
  await elapse(5000);
  return lastSocket().at - failedAt;
}

beforeEach(() => {
  network.reads = offline;
});

test.each([
  ["http://coinche.test:8162/t/t1", "secret", "ws://coinche.test:8162/api/tables/t1/live"],
  ["https://coinche.test/t/t1", null, "wss://coinche.test/api/tables/t1/live"],
])("at %s the token goes in the first message, not in the address", async (page, token, url) => {
  await loadPage(page);
  await connect(token);
  expect(lastSocket().accept()).toMatchObject({ url, said: [{ token, patches: true }] });
});

test("it is live only once a view has come", async () => {
  const { status, versions } = await connect();
  lastSocket().accept();
  expect(status()).toBe("connecting");
  lastSocket().push({ version: 1 });
  lastSocket().push({ version: 2 });
  expect([status(), versions]).toEqual(["live", [1, 2]]);
});

test("one dropped socket is replaced quietly, and a second failure is reported", async () => {
  const { status } = await live();
  lastSocket().end(ABNORMAL_CLOSE);
  await elapse(3000);
  expect([status(), network.sockets.length]).toEqual(["live", 2]);
  await waitAfterFailure();
  expect(status()).toBe("lost");
  lastSocket().accept().push({ version: 6 });
  expect([status(), lastSocket().said]).toMatchObject(["live", [{ token: "secret" }]]);
});

test.each([
  [0, [200, 500, 1000, 2000, 3000, 3000, 3000]],
  [1, [300, 750, 1500, 3000, 4500, 4500, 4500]],
])("with a random draw of %d the waits grow to a ceiling, and a view resets them", async (draw, expected) => {
  vi.spyOn(Math, "random").mockReturnValue(draw);
  await live();
  const waits = [];
  for (const _ of expected) waits.push(await waitAfterFailure());
  expect(waits).toEqual(expected);
  lastSocket().accept().push({ version: 6 });
  expect(await waitAfterFailure()).toBe(expected[0]);
});

test.each([
  ["comes back is found within 1.2 s", offline, "polling", 1],
  ["said that it was busy is not hurried", () => answer({ reason: "busy" }, 503), "lost", 0],
])("a server that %s", async (_, outage, expected, sockets) => {
  vi.spyOn(Math, "random").mockReturnValue(1);
  const { status } = await live();
  network.reads = outage;
  for (let failures = 0; failures < 4; failures++) await waitAfterFailure();
  lastSocket().end(ABNORMAL_CLOSE);
  await elapse();
  const before = network.sockets.length;
  network.reads = () => answer({ version: 6 });
  await elapse(1201);
  expect([status(), network.sockets.length - before]).toEqual([expected, sockets]);
});

test.each([1000, 1001, ABNORMAL_CLOSE, 1012, 4403, 4422, 4429, 4503])("close code %d is retried", async (code) => {
  const { tokenEnded } = await live();
  lastSocket().end(code);
  await elapse(1000);
  expect(network.sockets).toHaveLength(2);
  expect(tokenEnded).not.toHaveBeenCalled();
});

const FINAL = [
  { httpStatus: 401, ended: 1, missing: false },
  { httpStatus: 404, ended: 0, missing: true },
];

test.each(FINAL)("a socket closed for a $httpStatus is not retried", async ({ httpStatus, ended, missing }) => {
  const { status, tokenEnded } = await live();
  lastSocket().end(4000 + httpStatus);
  await elapse(60_000);
  expect([network.sockets.length, network.sent.length]).toEqual([1, 0]);
  expect(tokenEnded).toHaveBeenCalledTimes(ended);
  expect(status() === "missing").toBe(missing);
});

test.each(FINAL)("a $httpStatus to a fetch of the view is as final", async ({ httpStatus, ended, missing }) => {
  const { status, tokenEnded } = await live();
  network.reads = () => answer({}, httpStatus);
  lastSocket().end(ABNORMAL_CLOSE);
  await elapse(60_000);
  expect(network.sockets).toHaveLength(1);
  expect(tokenEnded).toHaveBeenCalledTimes(ended);
  expect(status() === "missing").toBe(missing);
});

test("where no socket gets through, each failure fetches the view", async () => {
  const { versions, status } = await connect();
  for (const version of [1, 2, 3]) {
    network.reads = () => answer({ version });
    lastSocket().end(ABNORMAL_CLOSE);
    await elapse(2000);
  }
  expect([versions, status()]).toEqual([[1, 2, 3], "polling"]);
  expect(network.sent[0]).toMatchObject({ path: "/api/tables/t1", token: "secret" });
});

test.each([200, 401])("a %d that answers for an earlier token is ignored", async (httpStatus) => {
  const { connection, versions, tokenEnded } = await live();
  network.reads = () => answer({ version: 9 }, httpStatus);
  lastSocket().end(ABNORMAL_CLOSE);
  connection.open("newer");
  await elapse(2000);
  expect([versions, network.sockets.length, lastSocket().closed]).toEqual([[5], 2, false]);
  expect(tokenEnded).not.toHaveBeenCalled();
});

test("a socket that has been replaced is closed, and no longer heard", async () => {
  const { connection, versions, tokenEnded } = await live();
  const old = lastSocket();
  connection.open("newer");
  expect(old.closed).toBe(true);
  old.push({ version: 6 });
  old.end(4401);
  expect([versions, lastSocket().accept().said]).toMatchObject([[5], [{ token: "newer" }]]);
  expect(tokenEnded).not.toHaveBeenCalled();
});

test("each patch adds to the socket's own view, and leaves the earlier views as they were", async () => {
  const { connection, views } = await connect();
  network.reads = () => answer({ version: 9, turn: "W", page: {} });
  await elapse(3000);
  const socket = lastSocket().accept();
  socket.push({ version: 5, turn: "S", legal: ["pass"], page: { code: "A", concours: "c" } });
  socket.patch({ version: 6, turn: null });
  socket.patch({ version: 7, legal: [] }, { code: "B" });
  socket.tell({ heartbeat: 7 });
  socket.tell({ news: "of a later release" });
  socket.patch({ version: 8, page: { code: "C" } });
  expect(views.slice(1)).toEqual([
    { id: "t1", version: 5, turn: "S", legal: ["pass"], page: { code: "A", concours: "c" } },
    { id: "t1", version: 6, turn: null, legal: ["pass"], page: { code: "A", concours: "c" } },
    { id: "t1", version: 7, turn: null, legal: [], page: { code: "B", concours: "c" } },
    { id: "t1", version: 8, turn: null, legal: [], page: { code: "C" } },
  ]);
  expect(connection.status.get()).toBe("live");
});

test("while heartbeats come, nothing is asked for and the socket is kept", async () => {
  const { versions } = await live();
  await elapse(60_000);
  expect([network.sockets.length, network.sent, versions]).toEqual([1, [], [5]]);
});

const ACTION = { action: "pass", version: 5, key: "k" };

test.each([
  ["falls silent", 7000, () => {}],
  ["leaves an action unanswered", 3000, (link: Link) => link.act?.(ACTION)?.catch(() => {})],
  ["tells of a version that it has not brought", 1000, () => lastSocket().tell({ heartbeat: 6 })],
])("a socket that %s is given up after %d ms, and the view is fetched", async (_, patience, trouble) => {
  const { connection, versions } = await live();
  const socket = lastSocket();
  Object.assign(network, { writes: silent, reads: () => answer({ version: 6 }) });
  trouble(connection);
  socket.fallSilent();
  await elapse(patience - 1);
  expect(socket.closed).toBe(false);
  await elapse(301);
  expect([socket.closed, network.sockets.length, versions]).toEqual([true, 2, [5, 6]]);
});

test("a network that swallows everything is reported within eleven seconds", async () => {
  const { status } = await live();
  network.reads = silent;
  lastSocket().fallSilent();
  await elapse(10_500);
  expect(status()).toBe("lost");
});

test("a patch that comes just after the heartbeat which told of it saves the socket", async () => {
  await live();
  lastSocket().tell({ heartbeat: 6 });
  await elapse(900);
  lastSocket().patch({ version: 6 });
  await elapse(20_000);
  expect(network.sockets).toHaveLength(1);
});

test("an old socket's silence does not drop the new one", async () => {
  await live();
  lastSocket().fallSilent();
  await elapse(6500);
  fire("online");
  await elapse(5000);
  expect(network.sockets.map(({ closed }) => closed)).toEqual([true, false]);
});

test("behind a proxy that lets sockets hang, the view is fetched every three seconds and nothing is said", async () => {
  network.reads = () => answer({ version: 5 });
  const { connection, versions, status } = await connect();
  const statuses = new Set<string>();
  connection.status.subscribe(() => statuses.add(status()));
  await elapse(30_000);
  expect([network.sockets.length, versions.length, [...statuses]]).toEqual([3, 11, ["polling"]]);
  expect(connection.act(ACTION)).toBeUndefined();
  network.reads = offline;
  await elapse(3000);
  expect(status()).toBe("lost");
});

test.each([
  ["the network returns", () => fire("online"), 2],
  ["the tab is shown", () => setHidden(false), 2],
  ["Back restores the page", () => fire("pageshow", { persisted: true }), 2],
  ["the tab is hidden", () => setHidden(true), 1],
  ["the page is first shown", () => fire("pageshow", { persisted: false }), 1],
])("when %s, it is at socket $2", async (_, happen, sockets) => {
  await live();
  happen();
  expect(network.sockets).toHaveLength(sockets);
  expect(lastSocket()).toMatchObject({ closed: false });
});

test("going offline is reported without waiting for the socket to notice", async () => {
  const { status } = await live();
  fire("offline");
  expect(lastSocket().closed).toBe(true);
  await elapse(300);
  lastSocket().end(ABNORMAL_CLOSE);
  expect(status()).toBe("lost");
});

test("a page that is left closes its socket and asks for nothing more", async () => {
  await live();
  fire("pagehide");
  await elapse(60_000);
  expect([network.sockets.map(({ closed }) => closed), network.sent]).toEqual([[true], []]);
});
