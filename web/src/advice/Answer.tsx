import { CallLabel } from "../cards/labels";
import { useCoach, Waiting } from "../coach/asking";
import { Figure } from "../coach/Figure";
import type { Advice } from "../coach/types";
import { percent, t } from "../i18n";
import { actionName, botReason } from "../i18n/words";
import type { Rules } from "../shared/types";

export interface Question {
  hand: string;
  auction: string;
  rules: Rules;
}

export function Answer({ question }: { question: Question }) {
  const asked = useCoach<Advice>("/page/advice", question);
  if (!asked.answer) return <Waiting asked={asked} />;
  const { calls, contracts, standing, custom } = asked.answer;
  const best = Math.max(0, ...contracts.map(({ margin }) => margin));
  return (
    <>
      <div role="status">
        <h2>
          {t("advice.custom")} <CallLabel action={custom.action} />
        </h2>
        <p>{botReason(custom.reason.code, custom.reason.params, {})}.</p>
      </div>
      {calls.length > 0 && (
        <ol class="heard-calls" aria-label={t("auction.title")}>
          {calls.map(({ seat, action }, place) => (
            <li key={place}>
              <span class="help">{t(`seat.${seat}`)}</span> <CallLabel action={action} />
            </li>
          ))}
        </ol>
      )}
      {standing && (
        <p class="verdict">
          {t("advice.standing", { bid: actionName(standing.bid), chance: percent(standing.chance) })}
        </p>
      )}
      {contracts.length > 0 && (
        <>
          <table class="offers">
            <thead>
              <tr>
                <th scope="col">{t("heading.contract")}</th>
                <th scope="col">{t("advice.chance")}</th>
                <th scope="col" class="figure">
                  {t("advice.score")}
                </th>
                <th scope="col" class="figure">
                  {t("advice.margin")}
                </th>
              </tr>
            </thead>
            <tbody>
              {contracts.map(({ bid, chance, score, margin }) => (
                <tr key={bid} class={margin === best ? "best" : undefined}>
                  <th scope="row">
                    <CallLabel action={bid} />
                  </th>
                  <td>
                    <div class="row">
                      <span class="chance">{percent(chance)}</span>
                      <i class="bar" style={{ "--share": chance }} />
                    </div>
                  </td>
                  <td class="figure">
                    <Figure value={score} />
                  </td>
                  <td class="figure">
                    <Figure value={margin} signed />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
          <p class="help">{t("advice.offers.help")}</p>
        </>
      )}
    </>
  );
}
