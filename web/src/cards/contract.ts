import { t } from "../i18n";
import { doubling, shortName } from "../i18n/words";
import type { Contract, View } from "../shared/types";

/** The taker's name as it follows "by", which is "you" for the viewer. */
export function takerName({ seat, seats }: View, { taker }: Contract): string {
  return taker === seat ? t("contract.you") : shortName(seats, taker);
}

/**
 * The taker's name for a sentence such as "80 hearts, by West", followed by any coinche. The coinche must come last,
 * since "coinched, by West" would say that West had coinched.
 */
export function takerThenDoubling(name: string, contract: Partial<Contract>): string {
  return doubling(contract) ? t("contract.doubled", { name, doubling: doubling(contract) }) : name;
}
