// Partner cards: what each side has said that it plays.
import { settings } from "../shared/settings";
import { setup } from "../shared/setup";
import type { Agreement, Rules, Team, UnusualCards, View } from "../shared/types";

export type Subject = keyof Agreement;

/** The server leaves out a side that plays the usual card. */
export function cardOf(cards: UnusualCards, team: Team): Agreement {
  return (cards[team] ?? setup.conventions.usual) as Agreement;
}

/** The card that a side has last chosen, which may have come too late for the deal in play. */
export function chosenCard({ page }: View, team: Team): Agreement {
  return cardOf(page.next_agreements ?? page.agreements, team);
}

/** What a card settles under these rules. Belote has no raises. */
export function subjectsOf(rules: Rules): Subject[] {
  return rules.game === "belote" ? ["signals"] : ["signals", "raises"];
}

export function rememberChoice(subject: Subject, value: string): void {
  settings.update({ partnerCard: { ...settings.get().partnerCard, [subject]: value } });
}

/** What to bring to a new table, if anything was ever chosen. A value that the server would refuse is left behind. */
export function rememberedCard(): Record<string, string> | undefined {
  const chosen = Object.entries(settings.get().partnerCard ?? {});
  const known = chosen.filter(([subject, value]) => setup.conventions.choices[subject]?.includes(value));
  return known.length ? Object.fromEntries(known) : undefined;
}
