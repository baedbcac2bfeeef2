import type { ComponentChildren } from "preact";
import { outcomeName } from "../cards/contract";
import { ContractLabel } from "../cards/labels";
import { t } from "../i18n";
import type { Result } from "../shared/types";

interface Props {
  result: Result;
  /** What to call South, if not by the seat's name. */
  south?: string;
  children?: ComponentChildren;
}

/** A deal's contract and how it went. */
export function Outcome({ result, south, children }: Props) {
  const { contract } = result;
  return (
    <span class="how-it-went">
      {children}
      {contract && (
        <ContractLabel contract={contract} taker={(contract.taker === "S" && south) || t(`seat.${contract.taker}`)} />
      )}
      <span class="help">{outcomeName(result)}</span>
    </span>
  );
}
