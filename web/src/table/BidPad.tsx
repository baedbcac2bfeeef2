import { useEffect, useState } from "preact/hooks";
import { CallLabel } from "../cards/labels";
import { parseBid } from "../cards/notation";
import { StrainSign } from "../cards/Suit";
import { cardOf } from "../conventions/cards";
import { reminder, type Topic } from "../conventions/sentences";
import { t } from "../i18n";
import { heightName } from "../i18n/words";
import { IconButton } from "../shared/Icon";
import { seatAfter, teamOf } from "../shared/seats";
import type { Seat, Strain, View } from "../shared/types";
import { ActionButton, HintButton } from "./Actions";
import { useTable } from "./context";
import { useFocusWithin } from "./focus";

const STRAINS: Strain[] = ["C", "D", "H", "S", "NT", "AT"];
const NARROW = "(max-width: 355px)";

/** How many numbers fit on the pad's first page. The later pages hold one fewer, to make room for the way back. */
function useFirstPage(): number {
  const [narrow, setNarrow] = useState(matchMedia(NARROW).matches);
  useEffect(() => {
    const query = matchMedia(NARROW);
    const follow = () => setNarrow(query.matches);
    query.addEventListener("change", follow);
    return () => query.removeEventListener("change", follow);
  }, []);
  return narrow ? 4 : 5;
}

/** Which part of the custom is likely to be of use now. */
function topic({ calls, contract, seat, page }: View): Topic {
  if (!contract || !seat) return "opening";
  const namedSuit = (by: Seat) => calls.some((call) => call.seat === by && /\d[SHDC]$/.test(call.action));
  const byCustom = cardOf(page.agreements, teamOf(seat)).raises === "custom";
  if (byCustom && namedSuit(seatAfter(seat, 2)) && !namedSuit(seat)) return "raise";
  return teamOf(contract.taker) === teamOf(seat) ? "opening" : "overcall";
}

/** The pad on which a player picks a height and a strain, then confirms. It offers only what the legal bids contain. */
export function BidPad() {
  const { view, busy, act, open } = useTable();
  const [height, setHeight] = useState<string | null>(null);
  const [strain, setStrain] = useState<Strain | null>(null);
  const [from, setFrom] = useState(0);
  const ref = useFocusWithin<HTMLElement>(!busy, ".keys button, [data-action=pass]");
  const bids = view.legal.flatMap((action) => parseBid(action) ?? []);
  const heights = [...new Set(bids.map((bid) => bid.height))];
  const numbers = heights.filter((each) => /^\d/.test(each));
  const firstPage = useFirstPage();
  const laterPages = firstPage - 1;
  const to = from + (from ? laterPages : firstPage);
  const chosen = height && strain && view.legal.includes(height + strain) ? height + strain : null;

  const heightKey = (each: string) =>
    heights.includes(each) && (
      <button
        key={each}
        type="button"
        class={numbers.includes(each) ? "key" : "key word"}
        data-height={each}
        aria-pressed={height === each}
        onClick={() => setHeight(each)}
      >
        {heightName(each)}
      </button>
    );
  return (
    <section ref={ref} class="pad paper text" aria-label={t("pad.title")}>
      <p class={bids.length ? "reminder of-custom" : "reminder"}>
        {bids.length ? reminder(topic(view)) : t(view.contract?.coinched ? "pad.coinched" : "pad.top")}
      </p>
      {bids.length > 0 && (
        <>
          <div class="keys" dir="ltr">
            {from > 0 && (
              <IconButton
                icon="back"
                label={t("pad.lower")}
                onClick={() => setFrom(from > firstPage ? from - laterPages : 0)}
              />
            )}
            {numbers.slice(from, to).map(heightKey)}
            {to < numbers.length && <IconButton icon="next" label={t("pad.higher")} onClick={() => setFrom(to)} />}
            {heightKey("capot")}
          </div>
          <div class="keys" dir="ltr">
            {STRAINS.filter((each) => bids.some((bid) => bid.strain === each)).map((each) => (
              <button
                key={each}
                type="button"
                class="key strain"
                data-strain={each}
                aria-pressed={strain === each}
                disabled={height !== null && !view.legal.includes(height + each)}
                onClick={() => setStrain(each)}
              >
                <StrainSign strain={each} />
                <span class="unseen">{t(`strain.${each}`)}</span>
              </button>
            ))}
            {heightKey("generale")}
          </div>
        </>
      )}
      <div class="decide">
        {bids.length > 0 && <IconButton icon="help" label={t("custom.title")} onClick={() => open("custom")} />}
        <HintButton />
        <ActionButton action="pass">{t("action.pass")}</ActionButton>
        {bids.length > 0 && (
          <button
            type="button"
            class="button primary"
            data-action="bid"
            disabled={!chosen || busy}
            onClick={() => chosen && act(chosen)}
          >
            {t("pad.bid")}
            {chosen && <CallLabel action={chosen} />}
          </button>
        )}
      </div>
    </section>
  );
}
