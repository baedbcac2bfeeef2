import { useEffect, useState } from "preact/hooks";
import { ActionLabel } from "../../cards/labels";
import { cardOf } from "../../cards/notation";
import { useCoach, Waiting } from "../../coach/asking";
import { Figure } from "../../coach/Figure";
import type { Hint } from "../../coach/types";
import { t } from "../../i18n";
import { botReason } from "../../i18n/words";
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
  const { suggestions, reason } = asked.answer;
  const take = (action: string) => {
    open(null);
    act(action);
  };
  return (
    <div class="stack">
      <p role="status">{t("hint.reason", { reason: botReason(reason.code, reason.params, view.seats) })}</p>
      {view.legal.includes("declare") && (
        <p class="error">{t("hand.undeclared", { combinations: declarableInWords(view) })}</p>
      )}
      <ol class="listing suggestions">
        {suggestions.map(({ action, value, error }, place) => (
          <li key={action}>
            <p>
              <ActionLabel action={action} />
            </p>
            <Figure value={value} error={error} signed />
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
      <p class="help">
        {t("hint.help")} {hasCompany(view) && t("hint.told")}
      </p>
    </div>
  );
}
