import { t } from "../i18n";
import { OfflineChoices } from "../offline/Choices";
import { choice, playsLocally } from "../offline/mode";
import { useOnItsOwn } from "../offline/reach";
import { RulesPicker } from "../rules/RulesPicker";
import { fileAddress } from "../shared/addresses";
import { Dialog } from "../shared/Dialog";
import { LevelChoice, PaceChoice, Preferences } from "../shared/Preferences";
import { settings } from "../shared/settings";
import { chosenLevel } from "../shared/setup";
import { useValue } from "../shared/store";

export function RulesAndBots({ onClose }: { onClose: () => void }) {
  return (
    <RulesPicker title={t("home.rules")} onClose={onClose}>
      <LevelChoice level={chosenLevel()} local={useOnItsOwn()} onChange={(level) => settings.update({ level })} />
    </RulesPicker>
  );
}

export function Settings({ onClose }: { onClose: () => void }) {
  useValue(choice);
  return (
    <Dialog title={t("settings.title")} onClose={onClose}>
      <div class="stack">
        <PaceChoice pace={settings.get().pace} onChange={(pace) => settings.update({ pace })} />
        <Preferences />
        <OfflineChoices />
        <p class="help credits">
          {t("settings.credits")} <a href={fileAddress("courts/LICENSE.txt")}>SVG-cards</a>
          {" · "}
          <a href={fileAddress("licences.txt")}>{t("settings.licences")}</a>
          {playsLocally() && (
            <>
              {" · "}
              <a href={fileAddress("engine/licences.txt")}>{t("device.licences")}</a>
            </>
          )}
        </p>
      </div>
    </Dialog>
  );
}
