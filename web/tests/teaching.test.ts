import { expect, test } from "vitest";
import type { Option, Rules, Sent, Value, View } from "../src/shared/types";
import "./support/browser";
import { call, Table } from "./support/server";

const ALL_ON = {
  no_trumps: true,
  all_trumps: true,
  generale: true,
  announcements: true,
  belote: "both",
  rounding: true,
};
// Between them, these give every option an effect.
const STARTS: Rules[] = [
  ALL_ON,
  { ...ALL_ON, scoring: "bid", bid_marks_belote: true, belote_forfeit: true },
  { ...ALL_ON, game: "belote" },
  { ...ALL_ON, game: "belote", deals: 12, no_trumps: false },
];
const OF_AN_AUCTION = {
  en: /auction|coinche|\bbid|contract|stake|générale/i,
  fr: /enchère|coinch|contrat|enjeu|générale/i,
  fa: /خواندن|کوانش|تعهد|ژنرال/,
};
const UNWORDED = /[{}]|\w\.\w|undefined/;

async function load(language = "en") {
  (await import("../src/shared/settings")).settings.update({ language });
  const { setup } = await import("../src/shared/setup");
  const { chapters } = await import("../src/learn/chapters");
  const page = (rules: Rules) => chapters(rules).flatMap(({ title, sentences }) => [title, ...sentences]);
  const starts = STARTS.map((start): Rules => ({ ...setup.presets.standard, ...start }));
  return { setup, starts, text: (rules: Rules) => page(rules).join("\n") };
}

function valuesOf({ allows }: Option): Value[] {
  return Array.isArray(allows) ? allows : [allows.min, allows.max];
}

test("the page changes with an option exactly when that option has an effect", async () => {
  const { setup, starts, text } = await load();
  const { hasEffect, meaning } = await import("../src/rules/effects");
  // This one is taught by the pictures of the cards.
  const options = setup.options.filter(({ name }) => name !== "all_trumps_values");
  expect(options.filter((option) => !starts.some((start) => hasEffect(option, start)))).toEqual([]);
  const wrong = starts.flatMap((start, place) =>
    options.flatMap((option) => {
      const values = valuesOf(option);
      const meanings = hasEffect(option, start) ? new Set(values.map((v) => meaning(option, start, v))).size : 1;
      const texts = new Set(values.map((value) => text({ ...start, [option.name]: value })));
      return texts.size === meanings ? [] : `${option.name} from start ${place}`;
    }),
  );
  expect(wrong).toEqual([]);
});

test.each(Object.entries(OF_AN_AUCTION))(
  "in %s, all is worded and only Coinche has an auction",
  async (language, words) => {
    const { setup, starts, text } = await load(language);
    for (const start of starts)
      for (const option of setup.options)
        for (const value of valuesOf(option)) {
          const rules = { ...start, [option.name]: value };
          const page = text(rules);
          expect(page).not.toMatch(UNWORDED);
          expect(words.exec(page)?.[0]).toEqual(rules.game === "belote" ? undefined : expect.any(String));
        }
  },
);

test("a match of so many deals has no target, and says where held points go", async () => {
  const { setup, text } = await load();
  const twelve = text({ ...setup.presets.belote, deals: 12 });
  expect(twelve).toMatch(/lasts 12 deals[\s\S]*go back to the side/);
  expect(twelve).not.toContain("1000");
  expect(text({ ...setup.presets.cannes })).toContain(
    "stake is 270. In all, it gives the takers 520 if made, and the defenders 430",
  );
});

/** Plays Belote's guided cards with these calls, and gives the steps that South is shown up to the first lead. */
async function guided(options: Rules, calls: string): Promise<{ names: string[]; text: string }> {
  const { stepsFor } = await import("../src/learn/steps");
  const body = { rules: { preset: "belote", ...options }, pace: "instant" };
  const { id, token } = await call<Sent["OpenedTable"]>("POST", "/page/lesson", body);
  const table = new Table(id, token);
  await table.sit("S");
  const steps = new Map<string, string[]>();
  const read = async () => {
    let view: View;
    do view = await table.view("S");
    while (view.turn !== "S");
    for (const { name, title, sentences } of stepsFor(view))
      if (!steps.has(name)) steps.set(name, [title, ...sentences]);
  };
  await read();
  for (const action of calls.split(" ")) await table.act("S", action).then(read);
  return { names: [...steps.keys()].slice(8), text: [...steps.values()].flat().join("\n") };
}

test.each<[Rules, string, string[], string]>([
  [{}, "pass pass", ["second", "rest N takeC", "play"], "The taker got the turned card"],
  [{}, "pass takeS", ["second", "rest S takeS", "play"], "Hearts were the safer take"],
  [{ jack_forced: true, deals: 12 }, "takeH", ["rest S takeH", "play", "belote"], "lasts 12 deals"],
  [{ announcements: true, belote: "none" }, "takeH", ["rest S takeH", "play", "declare"], "You took in hearts"],
  [{ no_trumps: true, all_trumps: true }, "takeNT", ["rest S takeNT", "play"], "You took in no trumps"],
  [{ no_trumps: true }, "pass pass pass", ["second", "taken takeC", "rest N takeC", "play"], "That is your partner"],
])("the guided deal of Belote under %j follows %s", async (options, calls, names, sentence) => {
  const shown = await guided(options, calls);
  expect(shown.names).toEqual(names);
  expect(shown.text).toContain(sentence);
  expect(shown.text).not.toMatch(OF_AN_AUCTION.en);
  expect(shown.text).not.toMatch(UNWORDED);
});
