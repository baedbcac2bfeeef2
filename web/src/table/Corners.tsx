// The buttons in the table's corners. Each opens a dialog, and most show a summary of what is in it.
import { takerName } from "../cards/contract";
import { CardChip, ContractLabel } from "../cards/labels";
import { n, t } from "../i18n";
import { teamName } from "../i18n/words";
import { IconButton } from "../shared/Icon";
import { placeOf, playsOf, sideOf, teamsFor } from "../shared/seats";
import { settings } from "../shared/settings";
import { hasCompany, useTable } from "./context";
import { ChatButton } from "./dialogs/Chat";

export function ScoreButton() {
  const { view, open } = useTable();
  const count = view.phase === "play" && settings.get().runningCount ? view.page.count : null;
  return (
    <button type="button" class="score corner text" onClick={() => open("scoreboard")}>
      <span class="unseen">{t("scoreboard.title")}</span>
      {teamsFor(view.seat).map((team) => (
        <span key={team} class={`side ${sideOf(team, view.seat)}`}>
          <span class="caption">
            {teamName(team, view.seat)} {count && <b data-count={team}>{t("table.count", { count: count[team] })}</b>}
          </span>
          <strong data-total={team}>{n(view.totals[team])}</strong>
          {view.phase === "play" && (
            <span class="tricks-won" role="img" aria-label={t("table.tricks_won", { count: view.tricks_won[team] })}>
              {n(view.tricks_won[team])}
            </span>
          )}
        </span>
      ))}
      {!count && (
        <span class="side target">
          <span class="caption">{t("table.target")}</span>
          {n(Number(view.rules.target))}
        </span>
      )}
    </button>
  );
}

export function Tools() {
  const { view, open } = useTable();
  return (
    <nav class="tools" aria-label={t("table.tools")}>
      {hasCompany(view) && <ChatButton />}
      <IconButton icon="book" label={t("rules.in_force")} onClick={() => open("rules")} />
      <IconButton icon="menu" label={t("menu.title")} onClick={() => open("menu")} />
    </nav>
  );
}

export function ContractButton() {
  const { view, open } = useTable();
  const { contract } = view;
  return (
    <button
      type="button"
      class={contract ? "contract corner text paper" : "contract corner text"}
      onClick={() => open("auction")}
    >
      {contract ? (
        <>
          <span class="unseen">{t("auction.title")}</span>
          <ContractLabel contract={contract} taker={takerName(view, contract)} />
        </>
      ) : (
        <>
          <strong>{t("auction.title")}</strong>
          <span class="caption">{t("contract.none")}</span>
        </>
      )}
    </button>
  );
}

export function LastTrickButton() {
  const { view, open } = useTable();
  const trick = view.last_trick;
  if (!trick) return null;
  return (
    <button type="button" class="last-trick" onClick={() => open("last_trick")}>
      <span class="unseen">{t("table.last_trick")}</span>
      {playsOf(trick).map(({ seat, card }) => (
        <span key={card} class={`at-${placeOf(seat, view.seat)}${seat === trick.winner ? " winning" : ""}`}>
          <CardChip card={card} />
        </span>
      ))}
    </button>
  );
}
