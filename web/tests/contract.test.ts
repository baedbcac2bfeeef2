import { expect, test } from "vitest";
import "./support/browser";

test.each([
  ["en", {}, "West"],
  ["en", { coinched: true }, "West, then coinched"],
  ["fr", { coinched: true, surcoinched: true, bid: "generaleH" }, "West, puis surcoinchée"],
  ["fa", { coinched: true }, "West، سپس کوانش شد"],
])("in %s, the taker of %o is named before any coinche", async (language, contract, words) => {
  (await import("../src/shared/settings")).settings.update({ language });
  const { takerThenDoubling } = await import("../src/cards/contract");
  expect(takerThenDoubling("West", contract)).toBe(words);
});
