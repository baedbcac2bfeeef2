import { useState } from "preact/hooks";
import { Card } from "../cards/Card";
import { t, tCode } from "../i18n";
import { GameSwitch } from "../rules/GameSwitch";
import { houseRules } from "../rules/houseRules";
import { currentRulesName } from "../rules/words";
import { Dialog } from "../shared/Dialog";
import { Icon, IconButton } from "../shared/Icon";
import { useLeaving } from "../shared/leaving";
import { BotSettings, Preferences } from "../shared/Preferences";
import { settings } from "../shared/settings";
import { chosenLevel } from "../shared/setup";
import { useValue } from "../shared/store";
import { JoinByCode } from "./JoinByCode";
import { Learn } from "./Learn";
import { MyMatches } from "./MyMatches";
import { MySheets } from "./MySheets";
import { openMatch } from "./openMatch";
import { PublicTables } from "./PublicTables";
import { RulesPicker } from "./RulesPicker";

const FAN = ["JH", "9H", "AH", "KH", "QH"];

export function Home() {
  useValue(houseRules);
  const [opening, leave] = useLeaving();
  const [settingsOpen, setSettingsOpen] = useState(false);
  const open = (alone: boolean) => leave(openMatch(alone));
  return (
    <main class="home">
      <div class="home-tools">
        <IconButton icon="sliders" label={t("settings.title")} onClick={() => setSettingsOpen(true)} />
      </div>
      <div class="home-column">
        <header class="hero">
          <div class="fan">
            {FAN.map((card, place) => (
              <div key={card} style={{ "--place": place - 2 }}>
                <Card card={card} />
              </div>
            ))}
          </div>
          <h1 class="unseen">{t("app.name")}</h1>
          <GameSwitch />
          <p class="tagline">{t("home.tagline")}</p>
          <button type="button" class="button primary play" disabled={opening} onClick={() => open(true)}>
            {t("home.play")}
          </button>
          <p class="terms">{t("home.terms", { rules: currentRulesName(), level: tCode("level", chosenLevel()) })}</p>
          <div class="entrances">
            <button type="button" class="button on-felt" disabled={opening} onClick={() => open(false)}>
              <Icon name="person" />
              {t("home.invite")}
            </button>
            <a class="button on-felt" href="/sheet">
              <Icon name="pencil" />
              {t("home.score")}
            </a>
            <a class="button on-felt" href="#learn">
              <Icon name="book" />
              {t("home.learn")}
            </a>
          </div>
          <JoinByCode />
        </header>
        <MyMatches />
        <MySheets />
        <Learn />
        <PublicTables />
      </div>
      <RulesPicker />
      {settingsOpen && (
        <Dialog title={t("settings.title")} onClose={() => setSettingsOpen(false)}>
          <div class="stack">
            <BotSettings pace={settings.get().pace} level={chosenLevel()} />
            <Preferences />
            <p class="help">
              {t("settings.credits")} <a href="/static/courts/LICENSE.txt">SVG-cards</a>
              {" · "}
              <a href="/static/licences.txt">{t("settings.licences")}</a>
            </p>
          </div>
        </Dialog>
      )}
    </main>
  );
}
