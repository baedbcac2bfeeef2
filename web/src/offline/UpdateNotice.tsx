import { useState } from "preact/hooks";
import { percent, t } from "../i18n";
import { routeHere } from "../shared/addresses";
import { useValue } from "../shared/store";
import { attempt } from "../shared/Toasts";
import { outdated } from "./builds";
import { applyUpdate, atLocalPage, keeping } from "./keeping";

/** Offers a newer version on the home page, and wherever the server has refused this one. */
export function UpdateNotice() {
  const { state, update, progress, problem } = useValue(keeping);
  const refused = useValue(outdated);
  const [putOff, setPutOff] = useState(false);
  const wanted = refused ? !atLocalPage() : update === "ready" && routeHere() === "/";
  if (!wanted || putOff) return null;
  const [ready, coming] = [update === "ready", update === "fetching" || state === "fetching"];
  // A new server takes seconds to list its files. Updating meanwhile would give up the kept game for nothing.
  const fetching = coming || (state === "ready" && !ready && !problem);
  const words = fetching
    ? t("update.fetching", { share: percent(coming ? progress : 0) })
    : t(!ready ? "update.missing" : refused ? "update.needed" : "update.ready");
  return (
    <div class="update-notice paper panel unprinted" role="status">
      <p>{words}</p>
      <button type="button" class="button" data-do="later" onClick={() => setPutOff(true)}>
        {t("update.later")}
      </button>
      {!fetching && (
        <button type="button" class="button primary" data-do="update" onClick={() => attempt(applyUpdate())}>
          {t("update.now")}
        </button>
      )}
    </div>
  );
}
