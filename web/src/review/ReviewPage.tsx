import { useEffect, useState } from "preact/hooks";
import { preloadCourts } from "../cards/Card";
import type { Contents } from "../coach/types";
import { t } from "../i18n";
import { actionName, refusal } from "../i18n/words";
import { useFetched } from "../shared/fetched";
import { tokenFor } from "../shared/myTables";
import { NoticePage, PageHeader } from "../shared/PageHeader";
import { SEATS } from "../shared/seats";
import type { Result, Seat } from "../shared/types";
import { hashOf, useSpot } from "./address";
import { namesOf, ReviewContext } from "./context";
import { DealReview } from "./DealReview";
import { MatchSummary } from "./MatchSummary";
import { Warnings } from "./warnings";

function ownSeat(): Seat {
  return SEATS.find((seat) => seat === new URLSearchParams(location.search).get("seat")) ?? "S";
}

function dealName({ deal, contract }: Result): string {
  const played = contract ? actionName(contract.bid) : t("result.passed_out");
  return t("result.deal", { number: deal }) + t("common.separator") + played;
}

export function ReviewPage({ source }: { source: string }) {
  const path = `/page/reviews/${source}`;
  const [contents, notice] = useFetched<Contents>(path);
  const [spot, go] = useSpot();
  const [viewer, setViewer] = useState(ownSeat);
  const [allHands, setAllHands] = useState(true);
  useEffect(preloadCourts, []);
  if (!contents) return <NoticePage text={notice} />;
  const [table = ""] = source.split("-");
  const result = contents.results[spot.deal - 1];
  const missing = !contents.results.length || (spot.deal > 0 && !result);
  return (
    <ReviewContext.Provider
      value={{ path, contents, names: namesOf(contents), viewer, setViewer, allHands, setAllHands }}
    >
      <main class="study review">
        <PageHeader title={t("review.title")} back={tokenFor(table) ? `/t/${table}` : undefined}>
          <select
            aria-label={t("heading.deal")}
            value={spot.deal}
            onChange={({ currentTarget }) => location.assign(hashOf({ deal: Number(currentTarget.value), step: 0 }))}
          >
            <option value={0}>{t("review.summary")}</option>
            {contents.results.map((each) => (
              <option key={each.deal} value={each.deal}>
                {dealName(each)}
              </option>
            ))}
          </select>
        </PageHeader>
        {!result && <Warnings of={contents.warnings} />}
        {result && <Warnings of={contents.warnings.filter(({ at_deal }) => at_deal === spot.deal)} />}
        {missing && (
          <p class="paper panel">{contents.held_back ? t("deal.held_back") : refusal("deal_not_open", {})}</p>
        )}
        {result && <DealReview key={spot.deal} result={result} step={spot.step} go={(step) => go({ ...spot, step })} />}
        {!missing && !result && <MatchSummary />}
      </main>
    </ReviewContext.Provider>
  );
}
