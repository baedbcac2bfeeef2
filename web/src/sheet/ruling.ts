import { type HouseRules, houseRules, inFull, sameRules } from "../rules/houseRules";
import { setup } from "../shared/setup";
import type { Ruling } from "./types";

/** House rules as a sheet holds them. They bear their name only if they are still as they were kept. */
export function rulingOf(rules: HouseRules): Ruling {
  const kept = houseRules.get().saved.some((each) => each.name === rules.name && sameRules(each, rules));
  return { rules: inFull(rules), rules_name: kept ? [...rules.name].slice(0, setup.name_characters).join("") : "" };
}

export function sameRuling(one: Ruling, other: Ruling): boolean {
  const sameOptions = setup.options.every(({ name }) => one.rules[name] === other.rules[name]);
  return sameOptions && one.rules_name === other.rules_name;
}
