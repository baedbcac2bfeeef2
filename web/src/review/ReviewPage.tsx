import { useEffect, useState } from "preact/hooks";
import { preloadCourts } from "../cards/Card";
import type { Contents } from "../coach/types";
import { t } from "../i18n";
import { actionName, refusal } from "../i18n/words";
import { useFetched } from "../shared/fetched";
import { tokenFor } from "../shared/myTables";
import { NoticePage, PageHeader } from "../shared/PageHeader";
import type { Result, Seat } from "../shared/types";
import { openedFrom, usePlace } from "./address";
import { namesOf, ReviewContext, type Reviewing } from "./context";
import { DealReview } from "./DealReview";
import { MatchSummary } from "./MatchSummary";
import { useOwnSeat } from "./reader";
import { Warnings } from "./warnings";

function dealName({ deal, contract }: Result): string {
  const played = contract ? actionName(contract.bid) : t("result.passed_out");
  return t("result.deal", { number: deal }) + t("common.separator") + played;
}

export function ReviewPage({ source }: { source: string }) {
  const path = `/page/reviews/${source}`;
  const [table = ""] = source.split("-");
  const [contents, notice] = useFetched<Contents>(path);
  const own = useOwnSeat(source);
  const place = usePlace();
  const [viewer, setViewer] = useState<Seat | null>(null);
  const [allHands, setAllHands] = useState(true);
  useEffect(preloadCourts, []);
  if (!contents || own === undefined) return <NoticePage text={notice || t("connection.opening")} />;
  const { deal } = place.spot;
  const result = contents.results[deal - 1];
  const missing = !contents.results.length || (deal > 0 && !result);
  const followed = place.seat ?? own;
  const reviewing: Reviewing = {
    path,
    contents,
    names: namesOf(contents),
    own,
    followed,
    follow: (seat) => {
      place.follow(seat);
      setViewer(seat);
    },
    viewer: viewer ?? followed ?? "S",
    setViewer,
    allHands,
    setAllHands,
  };
  return (
    <ReviewContext.Provider value={reviewing}>
      <main class="study review">
        <PageHeader title={t("review.title")} back={openedFrom() ?? (tokenFor(table) ? `/t/${table}` : undefined)}>
          <select
            aria-label={t("heading.deal")}
            value={deal}
            onChange={({ currentTarget }) => place.enter({ deal: Number(currentTarget.value) })}
          >
            <option value={0}>{t("review.summary")}</option>
            {contents.results.map((each) => (
              <option key={each.deal} value={each.deal}>
                {dealName(each)}
              </option>
            ))}
          </select>
        </PageHeader>
        <Warnings of={contents.warnings.filter(({ at_deal }) => !result || at_deal === deal)} />
        {missing && (
          <p class="paper panel">{contents.held_back ? t("deal.held_back") : refusal("deal_not_open", {})}</p>
        )}
        {result && <DealReview key={deal} result={result} place={place} />}
        {!missing && !result && <MatchSummary />}
      </main>
    </ReviewContext.Provider>
  );
}
