// The few options that tables most often differ on. The form asks them first, in plain words.
import { catalogue } from "../i18n";
import type { Option, Rules } from "../shared/types";
import { hasEffect, optionNamed } from "./effects";
import { type Game, gameOf } from "./games";
import { optionHelp, optionLabel } from "./words";

const ASKED: Record<Game, string[]> = {
  coinche: ["deals", "target", "scoring", "announcements", "coinche", "undertrump"],
  belote: ["deals", "target", "announcements", "litige", "rounding", "undertrump"],
};

export function askedFirst(rules: Rules): Option[] {
  return ASKED[gameOf(rules)].map(optionNamed).filter((option) => hasEffect(option, rules));
}

/** What the form calls an option. A question has a shorter help than a label has, or needs none. */
export function fieldTexts(option: Option, rules: Rules): { label: string; help?: string } {
  const { page } = catalogue();
  const question = ASKED[gameOf(rules)].includes(option.name) && page[`ask.${option.name}`];
  if (question) return { label: question, help: page[`ask.${option.name}.help`] };
  return { label: optionLabel(option, rules), help: optionHelp(option, rules) };
}
