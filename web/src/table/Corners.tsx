// The buttons in the table's corners. Each opens a dialog, and most show a summary of what is in it.
import { takerName } from "../cards/contract";
import { CardChip, ContractLabel } from "../cards/labels";
import { TimeLeft, useRoundEnd } from "../concours/online/AtLiveTable";
import { n, t } from "../i18n";
import { teamName } from "../i18n/words";
import { IconButton } from "../shared/Icon";
import { placeOf } from "../shared/places";
import { playsOf, sideOf, teamsFor } from "../shared/seats";
import { settings } from "../shared/settings";
import { hasCompany, useTable } from "./context";
import { ChatButton } from "./dialogs/Chat";
import { countedNow, dealsOf, isOneDeal, targetOf } from "./length";
import { callingName, isSecondRound } from "./taking";

export function ScoreButton() {
  const { view, open } = useTable();
  const count = view.phase === "play" && settings.get().runningCount ? view.page.count : null;
  const endsAt = useRoundEnd(view);
  const stacked = view.held > 0 && !count && dealsOf(view) > 0;
  return (
    <button type="button" class={`score corner text${stacked ? " stacked" : ""}`} onClick={() => open("scoreboard")}>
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
      {view.held > 0 && (
        <span class="side in-litige">
          <span class="caption">{t("table.held")}</span>
          <strong data-held>{n(view.held)}</strong>
        </span>
      )}
      {!count && <Goal endsAt={endsAt} />}
    </button>
  );
}

/** The total that wins, or which of the match's deals this is. A round's time limit takes the caption's place. */
function Goal({ endsAt }: { endsAt: number | null }) {
  const { view } = useTable();
  const [target, count, number] = [targetOf(view.rules), dealsOf(view), countedNow(view)];
  if (isOneDeal(view)) return null;
  return (
    <span class="side target">
      {endsAt === null ? (
        <span class="caption">{t(target ? "table.target" : number > count ? "table.tie_break" : "heading.deal")}</span>
      ) : (
        <TimeLeft endsAt={endsAt} />
      )}
      {target ? n(target) : number > count ? n(number) : t("table.deal_of", { number, count })}
    </span>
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
  const { contract, turned } = view;
  const round = isSecondRound(view.calls) ? "take.round.second" : "take.round.first";
  return (
    <button
      type="button"
      class={contract ? "contract corner text paper" : "contract corner text"}
      onClick={() => open("auction")}
    >
      {contract ? (
        <>
          <span class="unseen">{callingName(view)}</span>
          <ContractLabel contract={contract} taker={takerName(view, contract)} />
          {turned && view.phase === "play" && (
            <span class="with-turned" title={t("take.turned")}>
              {t("take.with")} <CardChip card={turned} />
            </span>
          )}
        </>
      ) : (
        <>
          <strong>{callingName(view)}</strong>
          <span class="caption">{t(turned ? round : "contract.none")}</span>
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
