import { t } from "../i18n";
import { dayOf } from "../i18n/dates";
import { useFetched } from "../shared/fetched";
import type { Sent } from "../shared/types";
import { Outcome } from "./Outcome";

/** The deals that this player shared last, `besides` one that is on show. It is nothing if there are none. */
export function MyShares({ besides }: { besides?: string }) {
  const [all] = useFetched<Sent["MyShare"][]>("/page/shares");
  const shares = all?.filter(({ id }) => id !== besides);
  if (!shares?.length) return null;
  return (
    <section class="paper panel" aria-labelledby="my-shares">
      <h2 id="my-shares">{t("friends.shared")}</h2>
      <ul class="listing">
        {shares.map(({ id, shared_at, original, friends }) => (
          <li key={id}>
            <p>
              <Outcome result={original} />
              <span class="help">
                {dayOf(shared_at)}
                {t("common.separator")}
                {friends ? t("friends.count", { count: friends }) : t("friends.waiting")}
              </span>
            </p>
            <a class="button" href={`/deal/${id}`}>
              {t("daily.see")}
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
