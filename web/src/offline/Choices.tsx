// What the settings say of play with no network.
import { t } from "../i18n";
import { forgetEverything } from "../players/erasing";
import { Confirmed, Switch } from "../shared/fields";
import { useValue } from "../shared/store";
import { attempt } from "../shared/Toasts";
import { startEngine } from "./engine";
import { canRunEngine } from "./engineSupport";
import { joinHistory } from "./joining";
import { keeping, optIn, optOut } from "./keeping";
import { choice, serverless } from "./mode";
import { StatusLine } from "./Status";

const MEGABYTES = 8;

/** The engine's first start takes half a minute on a slow phone, so it is made now and not on the train. */
async function getReady(): Promise<void> {
  await optIn();
  if (keeping.get().state === "ready") startEngine();
  await joinHistory();
}

export function OfflineChoices() {
  const { optedIn } = useValue(choice);
  const { state } = useValue(keeping);
  if (serverless) {
    return (
      <Confirmed question={t("device.erase_question")} onConfirm={() => attempt(forgetEverything())}>
        {t("device.erase")}
      </Confirmed>
    );
  }
  if (state === "unavailable" || !canRunEngine()) return null;
  // The switch moves at once, and the line under it follows the download.
  const change = (on: boolean) => void attempt(on ? getReady() : optOut());
  return (
    <div class="offline-choice">
      <Switch
        label={t("device.opt_in")}
        help={t("device.opt_in.help", { size: MEGABYTES })}
        on={optedIn}
        mark="opt-in"
        onChange={change}
      />
      {optedIn && <StatusLine holding />}
    </div>
  );
}
