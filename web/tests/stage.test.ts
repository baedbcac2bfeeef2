import { expect, test } from "vitest";
import type { Pace, View } from "../src/shared/types";
import { type Frame, Stage } from "../src/table/stage";
import { elapse, setHidden } from "./support/browser";
import { DECISIVE, record, TO_500 } from "./support/matches";

const views = (await record(TO_500, [DECISIVE])).steps.map(({ view }) => view).filter(({ dealer }) => dealer);

/** South's view when so many cards have been played. */
function after(cards: number, changes: Partial<View> = {}): View {
  return { ...(views[DECISIVE.length + cards] as View), ...changes };
}

/** A stage that already shows one view. `frames` gets the later ones, each with the time at which it appeared. */
function staged(first: View) {
  const stage = new Stage();
  stage.show(first);
  const began = Date.now();
  const frames: (Frame & { at: number })[] = [];
  stage.subscribe(() => frames.push({ ...(stage.get() as Frame), at: Date.now() - began }));
  const show = (...later: View[]) => {
    for (const view of later) stage.show(view);
    return elapse(60_000);
  };
  return { stage, frames, show };
}

test("the first view is shown at once, even in the middle of a deal", () => {
  expect(staged(after(12)).stage.get()).toEqual({ view: after(12) });
});

test("calls and cards that come together are shown in order, a moment apart", async () => {
  const burst = views.slice(1, DECISIVE.length + 4);
  const { frames, show } = staged(views[0] as View);
  await show(...burst);
  expect(frames).toEqual(burst.map((view, place) => ({ view, at: 130 * place })));
});

test("a view with no new action, such as a chat line, delays nothing", async () => {
  const { frames, show } = staged(after(1));
  await show(after(1), after(1), after(2));
  expect(frames.map(({ at }) => at)).toEqual([0, 0, 0]);
});

test.each<[Pace, number]>([
  ["slow", 2000],
  ["normal", 1250],
  ["fast", 850],
  ["instant", 700],
])("at the %s pace a trick is held for %d ms, then gathered", async (pace, held) => {
  const settings = { ...after(4).settings, pace };
  const { frames, show } = staged(after(3));
  await show(after(4, { settings }), after(5));
  expect(frames.map(({ at, finished, view }) => [at, finished, view.trick?.cards.length])).toEqual([
    [0, "held", 4],
    [held, "gathering", 4],
    [held + 280, undefined, 0],
    [held + 410, undefined, 1],
  ]);
});

test("nobody can act while a trick is held, and it is not yet counted", async () => {
  const { frames, show } = staged(after(7));
  await show(after(8, { turn: "S", legal: ["AS"], deadline: 99 }));
  const { tricks_won, last_trick } = after(7);
  const { hand, last_trick: trick } = after(8);
  expect(frames[0]?.view).toMatchObject({ turn: null, legal: [], deadline: null, tricks_won, last_trick, hand, trick });
});

test("the match's last trick is seen before its score and its winner", async () => {
  const { frames, show } = staged(after(31));
  await show(after(32));
  const hidden = { phase: "play", winner: null, totals: { NS: 0, EW: 0 } };
  const final = { phase: "over", winner: expect.any(String), totals: after(32).totals };
  expect(frames.map(({ view }) => view)).toMatchObject([hidden, hidden, final]);
});

test("a view that comes while a trick is held waits for it", async () => {
  const { stage, frames, show } = staged(after(3));
  stage.show(after(4));
  await elapse(500);
  await show(after(5));
  expect(frames.map(({ at }) => at)).toEqual([0, 1250, 1530, 1660]);
});

test("after missed views, the latest trick is held", async () => {
  const { frames, show } = staged(after(2));
  await show(after(13));
  expect(frames.map(({ view }) => view.trick)).toEqual([after(13).last_trick, after(13).last_trick, after(13).trick]);
});

test.each([
  ["a take-back", after(5), after(3)],
  ["a jump into another deal", after(3), after(9, { page: { ...after(9).page, serial: 2 } })],
])("%s holds no trick", async (_, first, next) => {
  const { frames, show } = staged(first);
  await show(next);
  expect(frames).toEqual([{ view: next, at: 0 }]);
});

test("a hidden tab shows each view at once", async () => {
  const { frames, show } = staged(after(2));
  setHidden(true);
  await show(after(3), after(4), after(5));
  expect(frames).toEqual([3, 4, 5].map((cards) => ({ view: after(cards), at: 0 })));
});

test("a tab that is hidden drops the views that were waiting", async () => {
  const { stage, frames, show } = staged(after(0));
  for (const cards of [1, 2, 3]) stage.show(after(cards));
  setHidden(true);
  await show(after(6));
  expect(frames.map(({ view }) => view)).toEqual([after(1), after(6)]);
});

test.each([
  [26, 26],
  [27, 2],
])("of %d views that come together %d are shown, since a long backlog is skipped", async (count, shown) => {
  const { frames, show } = staged(after(0));
  await show(...Array.from({ length: count }, (_, place) => after(place + 1)));
  expect(frames.filter(({ finished }) => !finished)).toHaveLength(shown);
  expect(frames.at(-1)?.view).toEqual(after(count));
});
