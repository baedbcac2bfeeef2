import { t } from "../../i18n";
import { reviewAddressOf } from "../../review/address";
import { Icon } from "../../shared/Icon";
import { hasCompany, useTable } from "../context";

/** To one deal, or to the match's summary. With company it opens beside the table, so that nobody is kept waiting. */
export function ReviewLink({ deal }: { deal?: number }) {
  const { view } = useTable();
  return (
    <a class="button review-link" href={reviewAddressOf(view, deal)} target={hasCompany(view) ? "_blank" : undefined}>
      <Icon name="chart" /> {t(deal ? "review.title" : "review.match")}
    </a>
  );
}
