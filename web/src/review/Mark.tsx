import type { Judgement } from "../coach/types";
import { t } from "../i18n";

/** The signs that chess players know, so that no verdict rests on colour alone. */
const SIGNS = { sound: "✓", inaccuracy: "?!", mistake: "?", bad_luck: "≈" };

export function Mark({ verdict }: { verdict: Judgement["verdict"] }) {
  return (
    <span class={`mark ${verdict}`} dir="ltr" role="img" aria-label={t(`judged.${verdict}`)}>
      {SIGNS[verdict]}
    </span>
  );
}

/** The mark of a judged action. A sound one has none, unless there is a remark on the conventions to read. */
export function Flag({ judgement }: { judgement?: Judgement | null }) {
  if (judgement && judgement.verdict !== "sound") return <Mark verdict={judgement.verdict} />;
  return judgement?.remark ? (
    <span class="mark remarked" role="img" aria-label={t("review.remarked")}>
      i
    </span>
  ) : null;
}
