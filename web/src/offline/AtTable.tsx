// What play with no server changes on a table's page.
import { useEffect } from "preact/hooks";
import { t } from "../i18n";
import { refusal } from "../i18n/words";
import { useValue } from "../shared/store";
import type { View } from "../shared/types";
import { fateOf, fates } from "./fates";
import { isLocal } from "./ids";
import { joinHistory } from "./joining";
import { serverless } from "./mode";
import { useOnItsOwn } from "./reach";

/** Whether it is the server's copy of a match that was played in a browser. */
export function hasJoined(view: View): boolean {
  return view.page.format === "offline";
}

export function useJoining(view: View): void {
  const ended = isLocal(view.id) && view.phase === "over";
  useEffect(() => {
    if (ended) joinHistory();
  }, [ended]);
}

/** The table and the match under which the server can review this one now, if it can. */
export function useReviewable(table: string, match: number): [string, number] | null {
  useValue(fates);
  const [alone, fate] = [useOnItsOwn(), fateOf(table, match)];
  if (!isLocal(table)) return [table, match];
  return !alone && fate && "table" in fate ? [fate.table, 1] : null;
}

function joiningText({ id, match }: View, alone: boolean): string {
  const fate = fateOf(id, match);
  if (serverless) return t("joining.no_server");
  if (fate && "table" in fate) return t(alone ? "joining.done_away" : "joining.done");
  if (fate) return fate.reason === "no_such_match" ? "" : refusal(fate.reason, fate.params);
  if (fates.get().apart.includes(id)) return t("joining.apart");
  return t(alone ? "joining.later" : "joining.now");
}

/** It stands where a match's rating would, and says whether the match can be reviewed yet. */
export function JoiningNote({ view }: { view: View }) {
  useValue(fates);
  const alone = useOnItsOwn();
  const text = hasJoined(view) ? t("joining.done") : isLocal(view.id) && !view.page.given && joiningText(view, alone);
  return text ? (
    <p class="help joining-note" role="status">
      {text}
    </p>
  ) : null;
}
