import { t } from "../i18n";
import { doubling, shortName } from "../i18n/words";
import type { Contract, Result, View } from "../shared/types";
import { isTake } from "./notation";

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

/** How a contract went, in a word. "Prise" is feminine in French, so a take that is made has its own. */
export function outcomeName({ contract, made, verdict }: Pick<Result, "contract" | "made" | "verdict">): string {
  if (!contract) return t("result.passed_out");
  if (verdict === "litige") return t("result.litige");
  return t(!made ? "result.failed" : isTake(contract.bid) ? "result.made.take" : "result.made");
}
