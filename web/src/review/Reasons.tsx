import type { ComponentChildren } from "preact";
import { ActionLabel } from "../cards/labels";
import { Fold } from "../coach/Fold";
import { Principle } from "../coach/Principle";
import type { Coded, Judgement } from "../coach/types";
import { t } from "../i18n";
import { useReview } from "./context";
import { figuresOf, saidOf, thisTime } from "./sentences";

interface Props {
  judgement: Judgement;
  showLine: () => void;
  children: ComponentChildren;
}

/** Why an action was judged as it was, and what it cost. */
export function Reasons({ judgement, showLine, children }: Props) {
  const reader = useReview();
  const { verdict, cost, better, reason, also, stakes, principle, remark, luck, line } = judgement;
  const { open_cost, open_best } = judgement;
  const said = (...reasons: (Coded | null)[]) => saidOf(reasons, reader);
  const plain = verdict === "bad_luck" ? t("review.bad_luck") : verdict === "sound" && t("review.sound");
  const why = [plain, said(reason, also, luck)].filter(Boolean).join(" ");
  return (
    <>
      <Principle code={principle} />
      {why && <p>{why}</p>}
      {stakes && <p>{said(stakes)}</p>}
      {remark && <p class="on-custom">{said(remark)}</p>}
      {better && (
        <p class="cost">
          <strong>{t("review.better")}</strong> <ActionLabel action={better} />{" "}
          {t("review.cost", { points: Math.round(cost) })} {thisTime(judgement)}
        </p>
      )}
      {!better && open_best && (
        <p class="cost">
          <strong>{t("review.hindsight")}</strong> <ActionLabel action={open_best} />{" "}
          {t("review.hindsight.cost", { points: open_cost ?? 0 })}
        </p>
      )}
      {children}
      <div class="more">
        {line && (
          <button type="button" class="button" data-go="line" onClick={showLine}>
            {t("better_line.show")}
          </button>
        )}
        <Fold>
          {figuresOf(judgement).map((text) => (
            <p key={text}>{text}</p>
          ))}
        </Fold>
      </div>
    </>
  );
}
