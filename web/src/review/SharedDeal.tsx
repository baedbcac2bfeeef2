import { playGivenDeal } from "../coach/givenDeal";
import { t } from "../i18n";
import { RulesInForce } from "../rules/RulesInForce";
import { useFetched } from "../shared/fetched";
import { useLeaving } from "../shared/leaving";
import { NoticePage, PageHeader } from "../shared/PageHeader";
import type { Sent } from "../shared/types";

/** The page that a shared deal's link opens. It is told only the rules and the seat, never the cards. */
export function SharedDeal({ id }: { id: string }) {
  const [terms, notice] = useFetched<Sent["SharedTerms"]>(`/page/shares/${id}`);
  const [leaving, leave] = useLeaving();
  if (!terms) return <NoticePage text={notice} />;
  return (
    <main class="study narrow">
      <PageHeader title={t("share.received")} />
      <section class="paper panel stack">
        <p>{t("share.invitation", { seat: t(`seat.${terms.seat}`) })}</p>
        <button
          type="button"
          class="button primary"
          disabled={leaving}
          onClick={() => leave(playGivenDeal(`/page/shares/${id}/play`, terms.seat))}
        >
          {t("home.play")}
        </button>
      </section>
      <section class="paper panel stack">
        <h2>{t("rules.in_force")}</h2>
        <RulesInForce rules={terms.rules} />
      </section>
    </main>
  );
}
