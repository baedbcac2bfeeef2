import { t } from "../i18n";
import { nameOf } from "../i18n/words";
import { WayIn } from "../lobby/Invitation";
import { Icon } from "../shared/Icon";
import { useServerNow } from "../shared/setup";
import { attempt } from "../shared/Toasts";
import { presetName } from "./Entering";
import { isHandheld, type Wait, type Waiter } from "./waiter";

interface Props {
  waiter: Waiter;
  wait: Wait;
}

export function Waiting({ waiter, wait }: Props) {
  const { code, table } = wait;
  return (
    <section class="paper panel stack in-queue">
      <header>
        <h2>{t(table ? "quick.found" : code ? "quick.inviting" : "quick.looking")}</h2>
        <p class="help">{presetName(wait.preset)}</p>
      </header>
      {code ? (
        <>
          {waiter.get().deserted && (
            <p class="verdict" role="alert">
              {t("quick.deserted")}
            </p>
          )}
          <p>{t("quick.inviting.help")}</p>
          <WayIn path={`/quick#with=${code}`} code={code} help={t("invite.code_help")} />
        </>
      ) : (
        <Company waiter={waiter} wait={wait} />
      )}
      {waiter.get().offline && (
        <p class="error" role="alert">
          {t("connection.lost")}
        </p>
      )}
      <button type="button" class="button" disabled={table !== null} onClick={() => attempt(waiter.cancel())}>
        {t("common.cancel")}
      </button>
    </section>
  );
}

function Company({ waiter, wait }: Props) {
  const { partner, table } = wait;
  const ours = partner ? 2 : 1;
  const count = Math.max(0, wait.waiting - ours);
  // Ratings or a block can keep four apart, and four full seats would then look like a table that fails to open.
  const present = table ? 4 : partner?.here === false ? 1 : Math.min(3, ours + count);
  return (
    <>
      <div class="queue-seats" aria-hidden="true">
        {[0, 1, 2, 3].map((place) => (
          <span key={place} class={place < present ? "taken" : undefined}>
            <Icon name="person" />
          </span>
        ))}
      </div>
      {!table && partner?.here === false && <p role="status">{t("quick.partner_away", { name: nameOf(partner) })}</p>}
      {!table && partner?.here !== false && (
        <>
          <p role="status">
            {partner && `${t("quick.partner_is", { name: nameOf(partner) })} `}
            {count ? t("quick.others", { count }) : t("quick.no_others")}
            {wait.waiting >= 4 && ` ${t("quick.no_fit")}`}
          </p>
          <Bots waiter={waiter} wait={wait} />
          {isHandheld() && <p class="help">{t("quick.stay")}</p>}
        </>
      )}
    </>
  );
}

function Bots({ waiter, wait }: Props) {
  const seconds = Math.ceil((wait.bots_at ?? 0) - useServerNow(true));
  const asked = seconds <= 0 && waiter.get().place?.takesBots;
  if (wait.takes_bots || asked) return <p class="verdict">{t("quick.gathering")}</p>;
  if (seconds > 0) return <p class="help">{t("quick.bots_soon", { seconds })}</p>;
  return (
    <button type="button" class="button primary" data-do="take-bots" onClick={() => waiter.takeBots()}>
      <Icon name="bot" /> {t("quick.take_bots")}
    </button>
  );
}
