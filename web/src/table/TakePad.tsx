import { parseBid, suitOf } from "../cards/notation";
import { StrainSign } from "../cards/Suit";
import { t } from "../i18n";
import { actionName, shortName } from "../i18n/words";
import { useSettling } from "../shared/taps";
import type { View } from "../shared/types";
import { HintButton } from "./Actions";
import { useTable } from "./context";
import { useFocusWithin } from "./focus";
import { isSecondRound } from "./taking";

function question(view: View, turned: string): string {
  if (view.contract) return t("take.ask.over", { name: shortName(view.seats, view.contract.taker) });
  if (!view.legal.includes("pass")) return t("take.ask.forced");
  if (isSecondRound(view.calls)) return t("take.ask.second");
  return t("take.ask.first", { suit: t(`strain.${suitOf(turned)}`) });
}

/**
 * Belote's calls, each made with one tap. The turned suit is beside Pass, and any other strain is in a row above, so
 * that no take ever appears where Pass was.
 */
export function TakePad({ turned }: { turned: string }) {
  const { view, busy, act } = useTable();
  const mayPass = view.legal.includes("pass");
  const ref = useFocusWithin<HTMLElement>(!busy, mayPass ? "[data-action=pass]" : ".primary");
  // After a first call the pad may come straight back, with other meanings, under a finger that is still tapping.
  const settling = useSettling();
  const again = view.calls.some(({ seat }) => seat === view.seat);
  const button = (action: string, classes: string) => ({
    class: again ? `${classes} ${settling}` : classes,
    disabled: busy,
    "data-action": action,
    onClick: () => act(action),
  });
  const ofTurned = `take${suitOf(turned)}`;
  const others = view.legal.flatMap((action) => (action !== ofTurned && parseBid(action)?.strain) || []);
  return (
    <section ref={ref} class="take-pad paper text" aria-label={t("pad.title")}>
      <p class="question">{question(view, turned)}</p>
      {others.length > 0 && (
        <div class="keys">
          {others.map((strain) => (
            <button key={strain} type="button" {...button(`take${strain}`, "key")}>
              <span class="unseen">{actionName(`take${strain}`)}</span>
              {strain.length === 1 && <StrainSign strain={strain} />}
              <small aria-hidden="true">{t(`strain.${strain}`)}</small>
            </button>
          ))}
        </div>
      )}
      <div class="decide">
        <HintButton />
        {mayPass && (
          <button type="button" {...button("pass", "button")}>
            {t("take.pass")}
          </button>
        )}
        {view.legal.includes(ofTurned) && (
          <button type="button" {...button(ofTurned, "button primary")}>
            {t("take.take")}
            <span class="chip" role="img" aria-label={t(`strain.${suitOf(turned)}`)}>
              <StrainSign strain={suitOf(turned)} />
            </span>
          </button>
        )}
      </div>
    </section>
  );
}
