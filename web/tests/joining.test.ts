// Which of the matches that ended in this browser are sent, when one of them fails.
import { expect, test, vi } from "vitest";

const { troubles, sent } = vi.hoisted(() => ({
  troubles: { buggy: [500, ""], damaged: [507, "storage_damaged"] } as Record<string, [number, string]>,
  sent: [] as string[],
}));

vi.mock("../src/offline/mode", () => ({ serverless: false, playsLocally: () => true }));
vi.mock("../src/players/me", () => ({ loadMe: async () => {}, becomePlayer: async () => {} }));
vi.mock("../src/offline/device", () => ({
  matchesHere: async () => ["sound", "damaged", "buggy"].map((table) => ({ table, match: 1 })),
}));
vi.mock("../src/shared/api", async () => {
  const { Failure } = await import("../src/shared/failure");
  return {
    Failure,
    async askPython(_: string, path: string) {
      const table = path.split("/")[3] as string;
      const trouble = troubles[table];
      if (trouble) throw new Failure(trouble[0], "", trouble[1]);
      return { table };
    },
    async request(_: string, __: string, { body }: { body: { table: string } }) {
      sent.push(body.table);
      return { table: "twin" };
    },
  };
});

test("a match that cannot be packed holds up no later one", async () => {
  const { joinHistory } = await import("../src/offline/joining");
  const { fateOf } = await import("../src/offline/fates");
  joinHistory();
  await vi.waitUntil(() => fateOf("sound", 1), 60_000);
  expect(sent).toEqual(["sound"]);
  expect(["sound", "damaged", "buggy"].map((table) => fateOf(table, 1))).toEqual([
    { table: "twin" },
    { reason: "storage_damaged", params: {} },
    undefined,
  ]);
});
