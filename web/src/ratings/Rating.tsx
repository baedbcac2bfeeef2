import { n, t } from "../i18n";

/** As in chess, a question mark follows a rating that is still provisional. */
export function Rating({ rating, provisional }: { rating: number; provisional: boolean }) {
  return (
    <strong class="rating">
      {n(rating)}
      {provisional && (
        <>
          <span class="doubt" aria-hidden="true">
            {t("rating.doubt")}
          </span>
          <span class="unseen">{t("rating.provisional")}</span>
        </>
      )}
    </strong>
  );
}
