import { useEffect, useState } from "preact/hooks";
import { ActionLabel } from "../../cards/labels";
import { cardOf } from "../../cards/notation";
import { useCoach, Waiting } from "../../coach/asking";
import { Figure } from "../../coach/Figure";
import { Errors, Fold } from "../../coach/Fold";
import { Principle } from "../../coach/Principle";
import type { Hint } from "../../coach/types";
import { t } from "../../i18n";
import { botReason, explanation } from "../../i18n/words";
import { costOfHelp } from "../../ratings/RatingChange";
import { tokenFor } from "../../shared/myTables";
import { declarableInWords } from "../Actions";
import { hasCompany, isMyTurn, useTable } from "../context";

export function HintForTurn() {
  const { view, busy, act, open } = useTable();
  // Asking for a hint raises the table's version. The first version is kept, or each hint would ask for another.
  const [seen] = useState(view);
  const asked = useCoach<Hint>(`/page/tables/${view.id}/hint`, { version: seen.version }, tokenFor(view.id));
  const over = !isMyTurn(view) || view.calls.length !== seen.calls.length || view.hand.length !== seen.hand.length;
  useEffect(() => {
    if (over) open(null);
  }, [over]);
  if (!asked.answer) return <Waiting asked={asked} />;
  const { suggestions, reason, why, principle } = asked.answer;
  const sampled = suggestions.some(({ value }) => value !== null);
  const errors = suggestions.slice(1).flatMap(({ action, error }) => (error === null ? [] : { action, error }));
  const help = [sampled && t("hint.help"), hasCompany(view) && t("hint.told"), costOfHelp(view)]
    .filter(Boolean)
    .join(" ");
  const take = (action: string) => {
    open(null);
    act(action);
  };
  return (
    <div class="stack">
      <p role="status">{t("hint.reason", { reason: botReason(reason.code, reason.params, view.seats) })}</p>
      {why && (
        <div>
          <Principle code={principle} />
          <p>{explanation(why, view.seats)}.</p>
        </div>
      )}
      {view.legal.includes("declare") && (
        <p class="error">{t("hand.undeclared", { combinations: declarableInWords(view) })}</p>
      )}
      <ol class="listing suggestions">
        {suggestions.map(({ action, value }, place) => (
          <li key={action}>
            <p>
              <ActionLabel action={action} />
            </p>
            {value !== null && <Figure value={value} signed />}
            <button
              type="button"
              class={place ? "button" : "button primary"}
              disabled={busy}
              data-suggestion={action}
              onClick={() => take(action)}
            >
              {t(cardOf(action) ? "hint.play" : "hint.say")}
            </button>
          </li>
        ))}
      </ol>
      <div hidden={!help}>
        <p class="help">{help}</p>
        {errors.length > 0 && (
          <Fold>
            <Errors of={errors} help={t("hint.errors")} />
          </Fold>
        )}
      </div>
    </div>
  );
}
