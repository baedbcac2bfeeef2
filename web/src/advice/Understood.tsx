import { CallLabel } from "../cards/labels";
import { Holding } from "../coach/Holding";
import type { Advice, TakeAdvice } from "../coach/types";
import { t, tCode } from "../i18n";
import { PACK } from "./handText";
import { roundName } from "./TurnChoice";

/** The cards and the calls as the server read them, so that a slip shows before the advice is trusted. */
export function Understood({ advice }: { advice: Advice | TakeAdvice }) {
  const { hand, calls, seat: asker } = advice;
  const take = "turned" in advice ? advice : null;
  return (
    <div class="understood">
      <h2 class="help">{t("advice.understood")}</h2>
      <Holding hand={PACK.filter((card) => hand.includes(card))} turned={take?.turned} />
      {take && (
        <p class="help">
          {roundName(take.round) + t("common.separator") + tCode("take_advice.speaking", String(take.place))}
        </p>
      )}
      {!take && calls.length === 0 && <p class="help">{t("advice.first_to_speak")}</p>}
      {calls.length > 0 && (
        <ol class="heard-calls" aria-label={t(take ? "review.take" : "auction.title")}>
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
