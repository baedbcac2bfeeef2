import { t } from "../i18n";
import { doubling } from "../i18n/words";
import type { Contract } from "../shared/types";

/**
 * The taker's name for a sentence such as "80 hearts, by West", followed by any coinche. The coinche must come last,
 * since "coinched, by West" would say that West had coinched.
 */
export function takerThenDoubling(name: string, contract: Partial<Contract>): string {
  return doubling(contract) ? t("contract.doubled", { name, doubling: doubling(contract) }) : name;
}
