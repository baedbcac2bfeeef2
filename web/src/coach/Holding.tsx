import { CardChip, CardChips } from "../cards/labels";
import { t } from "../i18n";

/** The cards on which a player calls: their hand and, in Belote, the turned card. */
export function Holding({ hand, turned }: { hand: string[]; turned?: string | null }) {
  return (
    <p class="holding">
      <CardChips cards={hand} />
      {turned && (
        <span data-turned={turned}>
          <span class="help">{t("take_advice.turned")}</span> <CardChip card={turned} />
        </span>
      )}
    </p>
  );
}
