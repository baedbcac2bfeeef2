import { CallLabel } from "../cards/labels";
import { StrainSign } from "../cards/Suit";
import { useCoach, Waiting } from "../coach/asking";
import { Figure } from "../coach/Figure";
import type { Advice, TakeAdvice } from "../coach/types";
import { percent, t } from "../i18n";
import { actionName, botReason } from "../i18n/words";
import { Failure } from "../shared/api";
import type { Rules, Sent } from "../shared/types";
import { Chance } from "./Chance";
import { Takes } from "./Takes";
import type { Turn } from "./TurnChoice";
import { Understood } from "./Understood";

export type LetterC = NonNullable<Sent["Question"]["letter_c"]>;

export interface Question extends Partial<Turn> {
  hand: string;
  turned: string;
  auction: string;
  rules: Rules;
  letter_c: LetterC;
}

const MEANINGS_OF_C = [
  ["hearts", "H"],
  ["clubs", "C"],
] as const;

export function Answer({ question, onLetterC }: { question: Question; onLetterC: (meaning: LetterC) => void }) {
  const asked = useCoach<Advice | TakeAdvice>("/page/advice", question);
  const { answer } = asked;
  const unclear = asked.error instanceof Failure && ["which_c", "ambiguous_c"].includes(asked.error.reason);
  // The question stays once it is answered, so that a wrong tap can be put right.
  const answered = MEANINGS_OF_C.some(([meaning]) => meaning === question.letter_c);
  return (
    <>
      {(unclear || answered) && (
        <div class="which-c">
          <p role="alert">{t("advice.which_c")}</p>
          {MEANINGS_OF_C.map(([meaning, suit]) => (
            <button
              key={meaning}
              type="button"
              class="button"
              data-meaning={meaning}
              aria-pressed={meaning === question.letter_c}
              onClick={() => onLetterC(meaning)}
            >
              <StrainSign strain={suit} /> {t(`strain.${suit}`)}
            </button>
          ))}
        </div>
      )}
      {!answer && !unclear && <Waiting asked={asked} />}
      {answer && ("turned" in answer ? <Takes advice={answer} /> : <Advised advice={answer} />)}
    </>
  );
}

function Advised({ advice }: { advice: Advice }) {
  const { contracts, standing, custom } = advice;
  const best = Math.max(0, ...contracts.map(({ margin }) => margin));
  return (
    <>
      <Understood advice={advice} />
      <div role="status">
        <h2>
          {t("advice.custom")} <CallLabel action={custom.action} />
        </h2>
        <p>{botReason(custom.reason.code, custom.reason.params, {})}.</p>
      </div>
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
                  <Chance of={chance} />
                  <td class="figure">
                    <Figure value={score} bare />
                  </td>
                  <td class="figure">
                    <Figure value={margin} signed bare />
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
