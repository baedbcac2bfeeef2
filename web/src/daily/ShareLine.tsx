import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { withSign } from "../coach/Figure";
import { t } from "../i18n";
import { gameName } from "../rules/words";
import { Icon } from "../shared/Icon";
import { copySelected, reachableOrigin } from "../shared/LinkField";
import { toast } from "../shared/Toasts";
import type { Result } from "../shared/types";
import { type Attempt, dailyAddress, dayName, leadIn, rankOf } from "./attempts";

const AS_GOOD = 10;

interface Props {
  attempt: Attempt;
  mine: Result[];
  expert: Result[];
  streak: number;
  children: ComponentChildren;
}

/** It gives only differences from the expert, since a score would tell which side has the cards. */
function lineOf({ attempt, mine, expert, streak }: Props): string {
  const gains = mine.map((result, place) => leadIn([result]) - leadIn(expert.slice(place, place + 1)));
  const [rank, origin] = [rankOf(attempt), reachableOrigin()];
  const parts = [
    gameName(attempt.game),
    dayName(attempt.day),
    gains.map((gain) => (gain > AS_GOOD ? "▲" : gain < -AS_GOOD ? "▼" : "■")).join(""),
    // The marks keep the sign before its digits in a line that runs from right to left.
    t("daily.against", { lead: `\u200e${withSign(leadIn(mine) - leadIn(expert))}\u200e` }),
    rank && t("daily.ranked", rank),
    streak > 1 && t("daily.streak", { count: streak }),
    origin && origin + dailyAddress(attempt.game),
  ];
  return parts.filter(Boolean).join(t("common.separator"));
}

export function ShareLine(props: Props) {
  const shown = useRef<HTMLParagraphElement>(null);
  const line = lineOf(props);
  const copy = async () => {
    if (shown.current) getSelection()?.selectAllChildren(shown.current);
    toast(t((await copySelected(line)) ? "daily.copied" : "daily.copy_failed"));
  };
  return (
    <section class="paper panel stack">
      <h2>{t("daily.tell")}</h2>
      {props.children}
      <p ref={shown} class="share-line">
        {line}
      </p>
      <p class="help">{t("daily.tell_help")}</p>
      <button type="button" class="button primary" data-do="copy" onClick={copy}>
        <Icon name="share" /> {t("invite.copy")}
      </button>
    </section>
  );
}
