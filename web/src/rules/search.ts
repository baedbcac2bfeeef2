import { setup } from "../shared/setup";
import type { Option, Rules } from "../shared/types";
import { latinDigits } from "./digits";
import { fieldTexts } from "./questions";
import { optionHelp, optionLabel, valueName } from "./words";

/** Letters that Unicode does not split from an accent, and the Arabic ones that some keyboards give for Persian. */
const TYPED_AS: Record<string, string> = { œ: "oe", ي: "ی", ى: "ی", ك: "ک" };

/** A text's words, without case, accents, or the invisible marks that shape Persian. */
function plainWords(text: string): string[] {
  const bare = latinDigits(text)
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}\u0640]/gu, "");
  return bare.replace(/[œيىك]/g, (letter) => TYPED_AS[letter] as string).match(/[\p{L}\p{N}]+/gu) ?? [];
}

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
