import { t } from "../i18n";
import { Differences, RulesInForce } from "../rules/RulesInForce";
import { nearestPreset } from "../rules/words";
import { addressOf } from "../shared/addresses";
import { Icon } from "../shared/Icon";
import { SEATS } from "../shared/seats";
import { chosenLevel } from "../shared/setup";
import { Banner } from "../table/Banner";
import { Tools } from "../table/Corners";
import { useTable } from "../table/context";
import { Chairs } from "./Chairs";
import { Invitation } from "./Invitation";
import { NameField, useHostWait, useMayHost, useSitting } from "./sitting";
import { TableOptions, TableTerms } from "./TableOptions";

export function Lobby() {
  const { view, session, busy } = useTable();
  const sitting = useSitting();
  const mayHost = useMayHost();
  const hostWait = useHostWait();
  const empty = SEATS.filter((seat) => !view.seats[seat]);
  const invitation = (
    <section class={view.host ? "paper panel stack inviting" : "paper panel stack"} aria-labelledby="invite">
      <h2 id="invite">{t("invite.title")}</h2>
      <Invitation />
    </section>
  );
  return (
    <main class="lobby" data-phase="lobby">
      <header>
        <a class="icon-button" href={addressOf("/")} aria-label={t("common.home")}>
          <Icon name="home" />
        </a>
        <h1>{t("lobby.title")}</h1>
        <Tools />
      </header>
      <div class="lobby-column">
        <section class="paper panel stack seating" aria-label={t("players.title")}>
          {!view.host && (
            <>
              <Differences rules={view.rules} preset={nearestPreset(view.rules)} />
              <TableTerms />
            </>
          )}
          {!view.seat && empty.length > 0 && <NameField sitting={sitting} />}
          <Chairs sitting={sitting} />
          {mayHost ? (
            <button
              type="button"
              class="button primary"
              data-action="start"
              disabled={busy || (!view.seat && empty.length === 4)}
              onClick={() => session.start(empty, chosenLevel())}
            >
              {t(empty.length ? "lobby.start_with_bots" : "lobby.start")}
            </button>
          ) : (
            <p class="help centred" role="status">
              {hostWait === null ? (
                t(empty.length ? "lobby.waiting_players" : "lobby.waiting_host")
              ) : (
                <>
                  {t("lobby.host_away")} {/* The seconds are not live, or a screen reader would read out each one. */}
                  <span aria-live="off">{t("lobby.start_soon", { seconds: hostWait })}</span>
                </>
              )}
            </p>
          )}
        </section>
        {view.host && (
          <section class="paper panel stack" aria-labelledby="options">
            <h2 id="options">{t("options.title")}</h2>
            <TableOptions />
          </section>
        )}
      </div>
      <div class="lobby-column">
        {view.host && invitation}
        <section class="paper panel stack" aria-labelledby="rules">
          <h2 id="rules">{t("rules.title")}</h2>
          <RulesInForce rules={view.rules} name={view.page.rules_name} />
        </section>
        {!view.host && invitation}
      </div>
      <Banner />
    </main>
  );
}
