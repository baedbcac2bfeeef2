import { useState } from "preact/hooks";
import { t } from "../i18n";
import { fullDayOf } from "../i18n/dates";
import { randomHex, request } from "../shared/api";
import { Dialog } from "../shared/Dialog";
import { Confirmed } from "../shared/fields";
import { IconButton } from "../shared/Icon";
import { SharedLink } from "../shared/QrCode";
import { Kept, useValue } from "../shared/store";
import { attempt } from "../shared/Toasts";
import { loadMe, me } from "./me";

const declined = new Kept<{ by: string | null }>("recovery-declined", { by: null });

/** Makes a link and shows it, for the only time. Returns the action, and the dialog to draw. */
function useNewLink() {
  const [secret, setSecret] = useState<string | null>(null);
  const make = () =>
    attempt(request<string>("POST", "/page/me/recovery", { body: { key: randomHex() }, retry: true }).then(setSecret));
  const close = () => {
    setSecret(null);
    attempt(loadMe());
  };
  // The secret comes after the #, which browsers never send, so no log records it.
  const dialog = secret && (
    <Dialog title={t("recovery.title")} onClose={close}>
      <div class="stack">
        <p>{t("recovery.keep")}</p>
        <SharedLink path={`/me#recover=${secret}`} />
      </div>
    </Dialog>
  );
  return [make, dialog] as const;
}

export function Recovery({ madeAt }: { madeAt: number | null }) {
  const [make, dialog] = useNewLink();
  const date = madeAt && fullDayOf(madeAt);
  return (
    <section class="paper panel stack" aria-labelledby="my-recovery">
      <div>
        <h2 id="my-recovery">{t("recovery.title")}</h2>
        <p class="help">{date ? t("recovery.made", { date }) : t("recovery.help")}</p>
      </div>
      {date ? (
        <Confirmed question={t("recovery.replace_question")} onConfirm={make}>
          {t("recovery.replace")}
        </Confirmed>
      ) : (
        <button type="button" class={me.get()?.at_risk ? "button primary" : "button"} data-do="recovery" onClick={make}>
          {t("recovery.make")}
        </button>
      )}
      {dialog}
    </section>
  );
}

/** Offers a recovery link to a player who has something to lose, until they take it or decline. */
export function RecoveryOffer() {
  const player = useValue(me);
  const { by } = useValue(declined);
  const [make, dialog] = useNewLink();
  return (
    <>
      {player?.at_risk && by !== player.id && (
        <div class="recovery-offer">
          <p>
            {t("recovery.offer")}
            <button type="button" class="link" onClick={make}>
              {t("recovery.make")}
            </button>
          </p>
          <IconButton icon="close" label={t("recovery.decline")} onClick={() => declined.set({ by: player.id })} />
        </div>
      )}
      {dialog}
    </>
  );
}
