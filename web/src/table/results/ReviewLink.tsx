import { t } from "../../i18n";
import { useReviewable } from "../../offline/AtTable";
import { reviewAddress } from "../../review/address";
import { Icon } from "../../shared/Icon";
import { hasCompany, useTable } from "../context";

/**
 * A link to the review of one deal, or of the match. If other people are seated it opens in a new tab, so that the
 * player stays at the table.
 */
export function ReviewLink({ deal }: { deal?: number }) {
  const { view } = useTable();
  const reviewable = useReviewable(view.id, view.match);
  if (!reviewable) return null;
  return (
    <a
      class="button review-link"
      href={reviewAddress(...reviewable, view.seat, deal)}
      target={hasCompany(view) ? "_blank" : undefined}
    >
      <Icon name="chart" /> {t(deal ? "review.title" : "review.match")}
    </a>
  );
}
