import { expect, test } from "vitest";
import { type HandOrder, inOrder } from "../src/cards/sorting";

test.each([
  ["strong_left", "JH 9H AH QH 10S KS JS 7D"],
  ["strong_right", "7D JS KS 10S QH AH 9H JH"],
  ["sequence", "AH QH JH 9H KS JS 10S 7D"],
  ["an order that no longer exists", "JH 9H AH QH 10S KS JS 7D"],
])("a hand is held in the order: %s", (order, held) => {
  expect(inOrder("JH 9H AH QH 10S KS JS 7D".split(" "), order as HandOrder).join(" ")).toBe(held);
});
