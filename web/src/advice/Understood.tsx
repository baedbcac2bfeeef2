import { CallLabel, CardChips } from "../cards/labels";
import type { Advice } from "../coach/types";
import { t } from "../i18n";
import { PACK } from "./handText";

/** The hand and the calls as the server read them, so that a slip shows before the advice is trusted. */
export function Understood({ advice: { hand, calls, seat: asker } }: { advice: Advice }) {
  return (
    <div class="understood">
      <h2 class="help">{t("advice.understood")}</h2>
      <CardChips cards={PACK.filter((card) => hand.includes(card))} />
      {calls.length === 0 ? (
        <p class="help">{t("advice.first_to_speak")}</p>
      ) : (
        <ol class="heard-calls" aria-label={t("auction.title")}>
          {calls.map(({ seat, action }, place) => (
            <li key={place}>
              <span class="help">{seat === asker ? t("seat.you") : t(`seat.${seat}`)}</span>{" "}
              <CallLabel action={action} />
            </li>
          ))}
          <li class="help">{t("advice.your_call", { seat: t(`seat.${asker}`) })}</li>
        </ol>
      )}
    </div>
  );
}
