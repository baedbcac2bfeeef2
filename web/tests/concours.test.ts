import { expect, test } from "vitest";
import type { Concours } from "../src/concours/types";
import type { Rules } from "../src/shared/types";
import "./support/browser";

/** A concours in its first knock-out round. Those of `groups` who are at no table sit out. */
function knockout(groups: number[][], pairs: number[][]): Concours {
  const teams = groups.flat().map((id) => ({ id, name: `T${id}` }));
  const tables = pairs.map((pair, at) => ({ number: at + 1, sides: pair.map((team) => [team]), state: "out" }));
  const byes = groups.flat().filter((team) => !pairs.flat().includes(team));
  return { teams, plan: {}, rounds: [{ knockout: true, groups, tables, byes, ends_at: null }] } as unknown as Concours;
}

async function hall(concours: Concours): Promise<string[]> {
  const { slidesOf } = await import("../src/concours/hall/slides");
  return slidesOf(concours, 20).map(
    (slide) => `${slide.title}: ${"lines" in slide && slide.lines.map(({ name }) => name)}`,
  );
}

test("a table of the consolante is never called a final", async () => {
  const { gameTitle } = await import("../src/concours/words");
  const concours = knockout(
    [
      [1, 2],
      [3, 4, 5],
    ],
    [
      [1, 2],
      [4, 5],
    ],
  );
  expect(await hall(concours)).toEqual(["Final: T1,T2", "Consolante: T4,T5,T3"]);
  expect([1, 4].map((team) => gameTitle(concours, 1, team))).toEqual(["Final", "Consolante"]);
});

test("the champion has no bye while the consolante goes on", async () => {
  const { resultsTab } = await import("../src/concours/lists/tables");
  const concours = knockout([[1], [2, 3]], [[2, 3]]);
  expect(await hall(concours)).toEqual(["Consolante: T2,T3"]);
  expect(resultsTab(concours).rows.flat()).not.toContain("T1");
});

test.each<[Rules, boolean]>([
  [{ deals: 12 }, false],
  [{ target: 1500 }, false],
  [{ deals: 12, generale: true }, true],
])("with %j, a concours's preset is called changed: %s", async (options, changed) => {
  const { playedRulesName } = await import("../src/rules/words");
  const { inFull } = await import("../src/rules/houseRules");
  const { gameAndRulesName } = await import("../src/rules/words");
  const usual = gameAndRulesName(inFull({ name: "", preset: "standard", options: {} }));
  expect(playedRulesName(inFull({ name: "", preset: "standard", options })) !== usual).toBe(changed);
});
