import type { ComponentChildren } from "preact";
import { outcomeName } from "../cards/contract";
import { ContractLabel } from "../cards/labels";
import { t } from "../i18n";
import type { Result, Seat } from "../shared/types";

interface Props {
  result: Result;
  /** What to call South among three bots. Without it, everyone goes by the name of their seat. */
  south?: string;
  children?: ComponentChildren;
}

/** A deal's contract and how it went. */
export function Outcome({ result, south, children }: Props) {
  const { contract } = result;
  const nameAt = (seat: Seat) => (!south ? t(`seat.${seat}`) : seat === "S" ? south : t(`bot.${seat}`));
  return (
    <span class="how-it-went">
      {children}
      {contract && <ContractLabel contract={contract} taker={nameAt(contract.taker)} />}
      <span class="help">{outcomeName(result)}</span>
    </span>
  );
}
