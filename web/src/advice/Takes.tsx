import { CallLabel } from "../cards/labels";
import { Figure } from "../coach/Figure";
import { Errors, Fold } from "../coach/Fold";
import type { TakeAdvice } from "../coach/types";
import { percent, t } from "../i18n";
import { actionName, botReason } from "../i18n/words";
import { Chance } from "./Chance";
import { Understood } from "./Understood";

/** A difference within this many standard errors could be the luck of the deals that were tried. */
const CLOSE = 2;

/** The answer to "Should I take?" */
export function Takes({ advice }: { advice: TakeAdvice }) {
  const { contracts, standing, advised } = advice;
  const { gain, error } = contracts.find(({ bid }) => bid === advised.action) ?? contracts[0] ?? {};
  const close = typeof gain === "number" && Math.abs(gain) <= CLOSE * (error ?? 0);
  const errors = contracts.flatMap(({ bid, error }) => (error === null ? [] : { action: bid, error }));
  return (
    <>
      <Understood advice={advice} />
      <div role="status">
        <h2>
          {t("take_advice.advised")} <CallLabel action={advised.action} />
        </h2>
        <p>
          {botReason(advised.reason.code, advised.reason.params, {})}. {close && t("take_advice.close")}
        </p>
      </div>
      {standing && (
        <p class="verdict">
          {t("take_advice.standing", { bid: actionName(standing.bid), chance: percent(standing.chance) })}
        </p>
      )}
      <table class="offers">
        <thead>
          <tr>
            <th scope="col">{t("take_advice.take")}</th>
            <th scope="col">{t("advice.chance")}</th>
            <th scope="col" class="figure">
              {t("take_advice.gain")}
            </th>
          </tr>
        </thead>
        <tbody>
          {contracts.map(({ bid, chance, gain }) => (
            <tr key={bid} class={bid === advised.action ? "best" : undefined}>
              <th scope="row">
                <CallLabel action={bid} />
              </th>
              <Chance of={chance} />
              <td class="figure">{gain === null ? t("take_advice.no_pass") : <Figure value={gain} signed />}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="help">{t("take_advice.offers.help")}</p>
      {errors.length > 0 && (
        <Fold>
          <Errors of={errors} help={t("take_advice.errors")} />
        </Fold>
      )}
    </>
  );
}
