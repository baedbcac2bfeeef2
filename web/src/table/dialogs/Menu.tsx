import { ConcoursInMenu } from "../../concours/online/AtLiveTable";
import { t } from "../../i18n";
import { TableOptions } from "../../lobby/TableOptions";
import { isLocal } from "../../offline/ids";
import { LeaveQuickMatch } from "../../quick/AtTable";
import { addressOf } from "../../shared/addresses";
import { Icon } from "../../shared/Icon";
import { BotSettings, Preferences } from "../../shared/Preferences";
import { chosenLevel } from "../../shared/setup";
import { AbandonButton } from "../Abandoned";
import { useTable } from "../context";

export function Menu() {
  const { view, session, open } = useTable();
  const level = Object.values(view.seats).find((sitter) => sitter?.bot)?.bot ?? chosenLevel();
  return (
    <div class="stack">
      <div class="row spread">
        <a class="button" href={addressOf("/")}>
          <Icon name="home" /> {t("common.home")}
        </a>
        {!view.page.fixed && !isLocal(view.id) && (
          <button type="button" class="button" onClick={() => open("players")}>
            <Icon name="person" /> {t("players.title")}
          </button>
        )}
      </div>
      <button type="button" class="button" data-open="partner-card" onClick={() => open("partner_card")}>
        <Icon name="partnerCard" /> {t("card.title")}
      </button>
      <LeaveQuickMatch />
      {view.page.concours && <ConcoursInMenu id={view.page.concours} view={view} />}
      {view.host && (
        <BotSettings
          pace={view.settings.pace}
          level={level}
          local={isLocal(view.id)}
          onChange={(changes) => session.ask("settings", changes)}
        />
      )}
      <Preferences />
      {view.host && view.phase !== "lobby" && <TableOptions />}
      <AbandonButton />
    </div>
  );
}
