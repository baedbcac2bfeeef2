import { expect, test } from "vitest";
import { seatingNow } from "../src/concours/desk/swapping";
import { digitMeant, signedNumber, wholeNumber } from "../src/concours/desk/typed";
import type { Round } from "../src/concours/types";

test.each([
  "1240",
  " 1240 ",
  "1 240",
  "1\u202f240",
  "1.240",
  "1,240",
  "1’240",
  "۱۲۴۰",
  "١٬٢٤٠",
  "１２４０",
  "\u200f1240",
])("%s is 1240", (text) => expect(wholeNumber(text)).toBe(1240));

test.each(["", "12.4", "1240 704", "-20", "12o", "1e3", "12345678"])("%s is no total", (text) =>
  expect(wholeNumber(text)).toBeNull(),
);

test("points in duplicate may have a minus sign, as typed or as the page wrote it", () =>
  expect(["-20", " − 1 240", "\u200e−۲۰", "20", "-0", "--2", "-"].map(signedNumber)).toEqual([
    -20,
    -1240,
    -20,
    20,
    0,
    null,
    null,
  ]));

test("a French keyboard's top row gives digits without Shift, and nothing else is changed", () => {
  const press = { shiftKey: false, ctrlKey: false, altKey: false, metaKey: false };
  expect(digitMeant({ ...press, code: "Digit6", key: "-" })).toBe("6");
  expect(digitMeant({ ...press, code: "Minus", key: "-" })).toBeUndefined();
  expect(digitMeant({ ...press, code: "Digit2", key: "۲" })).toBeUndefined();
  expect(digitMeant({ ...press, code: "Digit0", key: "à", ctrlKey: true })).toBeUndefined();
});

function seating(count: number, withdrawn: number[], groups: number[][] = []) {
  const teams = Array.from({ length: count }, (_, at) => at + 1).map((id) => ({
    id,
    name: "",
    kept_at: null,
    bot: null,
    alone: false,
    joined: null,
    withdrawn: withdrawn.includes(id),
  }));
  const tables = [1, 3].map((first) => ({ sides: [[first], [first + 1]] }));
  const { tables: seated, out } = seatingNow({ teams, plan: {} }, { tables, groups, byes: [5] } as unknown as Round);
  return `${seated.join(" ")} | ${out}`;
}

test("an altered draw starts from those who are here now", () => {
  expect(seating(5, [])).toBe("1,2 3,4 | 5");
  expect(seating(6, [])).toBe("1,2 3,4 5,6 | ");
  expect(seating(5, [2])).toBe("1,5 3,4 | ");
  expect(seating(5, [2, 3, 5])).toBe("4,1 | ");
  expect(seating(6, [2], [[1, 2, 3, 4, 5]])).toBe("3,4 | 5,1");
});
