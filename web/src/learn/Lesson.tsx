import { playGivenDeal } from "../coach/givenDeal";
import { t } from "../i18n";
import { OpeningButton } from "../offline/OpeningButton";
import { Dialog } from "../shared/Dialog";
import { Icon } from "../shared/Icon";
import { useLeaving } from "../shared/leaving";
import { myTables, remember } from "../shared/myTables";
import { useValue } from "../shared/store";
import type { Rules } from "../shared/types";
import { useTable } from "../table/context";
import { spellRules } from "./address";
import { useGuide } from "./guide";
import { CardOrders, ExampleTrick, HandAndTurned, Sentences } from "./parts";
import { isLearner, stepsFor } from "./steps";

export function LessonButton({ rules, again }: { rules: Rules; again?: boolean }) {
  const [opening, leave] = useLeaving();
  const begin = () => leave(playGivenDeal("/page/lesson", "S", { rules }, { lesson: [] }));
  return (
    <OpeningButton class="button" data-do="lesson" disabled={opening} onClick={begin}>
      <Icon name={again ? "undo" : "next"} /> {t(again ? "retry.title" : "lesson.start")}
    </OpeningButton>
  );
}

/** The dialog that explains each step of the guided first deal once. At any other table it shows nothing. */
export function Lesson() {
  const { view } = useTable();
  const read = useValue(myTables)[view.id]?.lesson ?? [];
  const [guide, notice] = useGuide(isLearner(view) ? spellRules(view.rules) : "");
  const step = isLearner(view) && stepsFor(view).find(({ name }) => !read.includes(name));
  if (!step) return null;
  const next = () => remember(view.id, { lesson: [...read, step.name] });
  const footer = (
    <div class="row spread-out">
      {step.name === "passed" && <LessonButton rules={view.rules} again />}
      <button type="button" class="button primary" data-step={step.name} autofocus onClick={next}>
        {t("lesson.next")}
      </button>
    </div>
  );
  return (
    <div class="lesson">
      <Dialog key={step.name} title={step.title} onClose={next} footer={footer}>
        {step.name !== "cards" ? <Sentences of={step.sentences} /> : guide ? <CardOrders guide={guide} /> : notice}
        {(step.name === "tricks" || step.name === "trumps") && <ExampleTrick of={step.name} />}
        {/* On a phone, the dialog covers the turned card. */}
        {(step.name === "turned" || step.name === "hand") && view.turned && (
          <HandAndTurned hand={view.hand} turned={view.turned} caption={t("lesson.example.turned")} />
        )}
      </Dialog>
    </div>
  );
}
