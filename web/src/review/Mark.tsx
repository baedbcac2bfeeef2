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

/** The mark of a judged action, or nothing if the action was sound. */
export function Flag({ judgement }: { judgement?: Judgement | null }) {
  return judgement && judgement.verdict !== "sound" ? <Mark verdict={judgement.verdict} /> : null;
}
