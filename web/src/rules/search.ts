import { plainWords } from "../shared/plainWords";
import { setup } from "../shared/setup";
import type { Option, Rules } from "../shared/types";
import { fieldTexts } from "./questions";
import { optionHelp, optionLabel, valueName } from "./words";

/** The options whose texts hold every word typed. Those that have them all in their name come first. */
export function findOptions(typed: string, rules: Rules): Option[] {
  const wanted = plainWords(typed);
  const foundIn = (texts: string[]) => {
    const words = plainWords(texts.join(" ")).join(" ");
    return wanted.every((word) => words.includes(word));
  };
  const names = (option: Option) => [option.name, optionLabel(option, rules), fieldTexts(option, rules).label];
  const details = (option: Option) => [
    optionHelp(option, rules),
    fieldTexts(option, rules).help ?? "",
    ...(Array.isArray(option.allows) ? option.allows : []).flatMap((value) =>
      typeof value === "boolean" ? [] : valueName(option, value, rules),
    ),
  ];
  const options = setup.options.filter(({ name }) => name !== "game");
  const named = options.filter((option) => foundIn(names(option)));
  return [...new Set([...named, ...options.filter((option) => foundIn([...names(option), ...details(option)]))])];
}
