import type { ComponentChildren } from "preact";
import { listOf, t } from "../i18n";
import { combinationName } from "../i18n/words";
import { IconButton } from "../shared/Icon";
import { useSettling } from "../shared/taps";
import type { View } from "../shared/types";
import { hasCompany, isMyTurn, useTable } from "./context";
import { PlayOut } from "./PlayOut";

interface ActionProps {
  action: string;
  tone?: string;
  children: ComponentChildren;
}

/** A button that sends one action, shown only while that action is legal. */
export function ActionButton(props: ActionProps) {
  return useTable().view.legal.includes(props.action) ? <LegalAction {...props} /> : null;
}

function LegalAction({ action, tone = "", children }: ActionProps) {
  const { view, busy, act } = useTable();
  // A coinche that was aimed at one bid must not fall on the next.
  const settling = useSettling(view.contract?.bid);
  return (
    <button
      type="button"
      class={`button ${tone} ${settling}`}
      disabled={busy}
      data-action={action}
      onClick={() => act(action)}
    >
      {children}
    </button>
  );
}

/** It stays between turns, so that the buttons beside it do not slide under a finger. */
export function HintButton() {
  const { view, open } = useTable();
  if (!view.settings.hints || !view.seat) return null;
  const choosing = isMyTurn(view) && view.legal.length > 1;
  return <IconButton icon="bulb" label={t("hint.title")} disabled={!choosing} onClick={() => open("hint")} />;
}

/** It stays in its corner even when there is nothing to take back, so that no other button can take its place. */
function TakeBackButton() {
  const { view, session } = useTable();
  if (!view.seat || hasCompany(view) || view.page.fixed) return null;
  return (
    <IconButton
      icon="undo"
      label={t("table.take_back")}
      disabled={!view.page.may_take_back}
      onClick={() => session.takeBack(view)}
    />
  );
}

export function declarableInWords(view: View): string {
  return listOf(view.page.declarable.map(combinationName));
}

/** The buttons for everything but a bid, a take or a card. They stay in one place, away from the bidding pad's buttons. */
export function Actions() {
  const { view } = useTable();
  return (
    <div class="actions">
      <ActionButton action="coinche" tone="danger text">
        {t("action.coinche")}
      </ActionButton>
      <ActionButton action="surcoinche" tone="danger text">
        {t("action.surcoinche")}
      </ActionButton>
      <ActionButton action="declare" tone="primary declare text">
        {t("call.declare")}
        <small>{declarableInWords(view)}</small>
      </ActionButton>
      {view.phase === "play" && <PlayOut />}
      <div class="aids">
        {view.phase === "play" && <HintButton />}
        <TakeBackButton />
      </div>
    </div>
  );
}
