// What custom takes a call to show. It needs no table, so a review can use it too.
import { CallLabel, CardChips } from "../cards/labels";
import { t, tCode } from "../i18n";
import { spelt } from "../i18n/words";
import { useAnswer } from "../shared/fetched";
import type { Call, Rules, Sent, UnusualCards } from "../shared/types";

type Meaning = Sent["Meaning"];

/** The public facts of an auction or a take. */
export interface Calling {
  rules: Rules;
  agreements: UnusualCards;
  turned: string | null;
  calls: Call[];
}

/** While it loads or after it fails, the meaning is null and the string says why. */
function useMeaning({ rules, agreements, turned, calls }: Calling, place: number): [Meaning | null, string] {
  const spoken = calls.slice(0, place + 1).map(({ seat, action }) => `${seat}:${action}`);
  return useAnswer<Meaning>("/page/meaning", { rules, agreements, turned, calls: spoken });
}

/** A call that can be tapped for its meaning. */
export function CallButton(props: { call: Call; name: string; chosen: boolean; onClick: () => void }) {
  return (
    <button type="button" class="call-button" aria-pressed={props.chosen} onClick={props.onClick}>
      <span class="unseen">{props.name} </span>
      <CallLabel action={props.call.action} />
    </button>
  );
}

/** The meaning of the call at this place. Put it in a live region, so that a screen reader says it when it comes. */
export function CallMeaning({ calling, place }: { calling: Calling; place: number }) {
  const [meaning, notice] = useMeaning(calling, place);
  if (!meaning) return <p class="help">{notice}</p>;
  const { holdings = [] } = meaning;
  return (
    <div class="meaning" data-meaning={meaning.code}>
      <p>{tCode("meaning", meaning.code, spelt(meaning.params))}</p>
      {holdings.length > 0 && (
        <ul class="holdings">
          {holdings.map((holding, index) => (
            <li key={index}>
              {index > 0 && <span class="or">{t("holding.or")}</span>}
              <Holding {...holding} />
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

function Holding({ trumps, aces, jacks }: Sent["Holding"]) {
  const others = aces ? t("holding.aces", { count: aces }) : jacks ? t("holding.jacks", { count: jacks }) : "";
  return (
    <span class="one-holding">
      {trumps.length > 0 && <CardChips cards={trumps} />}
      {trumps.length > 0 && others && "+ "}
      {others}
    </span>
  );
}
