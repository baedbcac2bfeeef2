// Calls and cards written small, in a line of text.

import { t } from "../i18n";
import { actionName, cardName, doubling, heightName } from "../i18n/words";
import type { Contract } from "../shared/types";
import { rankIndex } from "./Card";
import { cardOf, parseBid, suitOf } from "./notation";
import { StrainSign } from "./Suit";

export function CallLabel({ action }: { action: string }) {
  const bid = parseBid(action);
  if (!bid) return <span class={`call call-${action}`}>{actionName(action)}</span>;
  return (
    <span class="call bid" role="img" aria-label={actionName(action)}>
      {heightName(bid.height)}
      <StrainSign strain={bid.strain} />
    </span>
  );
}

/** A contract. The `taker`'s name goes before any coinche, since "coinched by West" would say that West had coinched. */
export function ContractLabel({ contract, taker }: { contract: Contract; taker?: string }) {
  return (
    <span class="contract-label">
      <CallLabel action={contract.bid} />
      {taker && <span class="taken-by">{t("contract.taker", { name: taker })}</span>}
      {contract.coinched && <span class="doubling">{doubling(contract)}</span>}
    </span>
  );
}

export function CardChip({ card }: { card: string }) {
  return (
    <span class={`chip suit-${suitOf(card)}`} role="img" aria-label={cardName(card)}>
      {rankIndex(card)}
      <StrainSign strain={suitOf(card)} />
    </span>
  );
}

export function ActionLabel({ action }: { action: string }) {
  const card = cardOf(action);
  if (!card) return <CallLabel action={action} />;
  return (
    <>
      <CardChip card={card} />
      {action !== card && <small> {t("call.silent")}</small>}
    </>
  );
}

export function CardChips({ cards }: { cards: string[] }) {
  return (
    <span class="chips">
      {cards.map((card) => (
        <CardChip key={card} card={card} />
      ))}
    </span>
  );
}
