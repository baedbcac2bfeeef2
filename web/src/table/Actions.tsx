import type { ComponentChildren } from "preact";
import { listOf, t } from "../i18n";
import { combinationName } from "../i18n/words";
import { IconButton } from "../shared/Icon";
import { isMyTurn, useTable } from "./context";

/** A button that sends one action, shown only while that action is legal. */
export function ActionButton(props: { action: string; tone?: string; children: ComponentChildren }) {
  const { view, busy, act } = useTable();
  const { action, tone = "" } = props;
  if (!view.legal.includes(action)) return null;
  return (
    <button type="button" class={`button ${tone}`} disabled={busy} data-action={action} onClick={() => act(action)}>
      {props.children}
    </button>
  );
}

export function HintButton() {
  const { view, open } = useTable();
  if (!view.settings.hints || !isMyTurn(view) || view.legal.length < 2) return null;
  return <IconButton icon="bulb" label={t("hint.title")} onClick={() => open("hint")} />;
}

/** The buttons for everything but a bid or a card. They stay in one place, away from the bidding pad's buttons. */
export function Actions() {
  const { view, session } = useTable();
  return (
    <div class="actions text">
      <div class="aids">
        {view.phase === "play" && <HintButton />}
        {view.page.may_take_back && (
          <IconButton icon="undo" label={t("table.take_back")} onClick={() => session.takeBack(view)} />
        )}
      </div>
      <ActionButton action="coinche" tone="danger">
        {t("action.coinche")}
      </ActionButton>
      <ActionButton action="surcoinche" tone="danger">
        {t("action.surcoinche")}
      </ActionButton>
      <ActionButton action="declare" tone="primary declare">
        {t("call.declare")}
        <small>{listOf(view.page.declarable.map(combinationName))}</small>
      </ActionButton>
    </div>
  );
}
