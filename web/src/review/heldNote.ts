import type { Contents } from "../coach/types";
import { t } from "../i18n";
import { teamName } from "../i18n/words";
import { teamsFor } from "../shared/seats";
import type { Result, Seat } from "../shared/types";

/** What a deal left held, or which side got the points that were. It is empty for most deals. */
export function heldNote({ deal, held }: Result, { released }: Contents, own: Seat | null): string {
  const left = held ? [t("held.left", { points: held })] : [];
  const got = teamsFor(own).flatMap((team) => {
    const points = released[deal - 1]?.[team];
    return points ? t("review.released", { points, team: teamName(team, own) }) : [];
  });
  return [...left, ...got].join(t("common.separator"));
}
