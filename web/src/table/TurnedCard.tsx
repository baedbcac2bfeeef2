import { Card } from "../cards/Card";
import { CardChip } from "../cards/labels";
import { t } from "../i18n";
import { cardName } from "../i18n/words";
import { useTable } from "./context";
import { tricksPlayed } from "./stage";
import { whoGotTurned } from "./taking";

/**
 * Belote's turned card, face up on the stock. Once taken it keeps its place unseen, as the start of its flight to the
 * taker, and a line says where it went until the first card is played.
 */
export function TurnedCard({ card }: { card: string }) {
  const { view } = useTable();
  const gone = whoGotTurned(view);
  if (tricksPlayed(view) || view.trick?.cards.length) return null;
  return (
    <div class={gone ? "stock dealt" : "stock"}>
      <div class="pile" role="img" aria-label={t("news.by", { name: t("take.turned"), words: cardName(card) })}>
        <div class="turned" data-turned={card}>
          <Card card={card} />
        </div>
      </div>
      {gone && (
        <p class="went text">
          {gone} <CardChip card={card} />
        </p>
      )}
    </div>
  );
}
