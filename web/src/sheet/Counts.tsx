// The part of the entry form that says how the cards went.
import { useEffect, useRef } from "preact/hooks";
import { n, t } from "../i18n";
import { sideOf } from "../shared/seats";
import type { Rules, Team } from "../shared/types";
import { ALL_POINTS, allPointsTo, BELOTE, type Draft, isCounted, mayHaveBelote, readNumber } from "./draft";
import { Key } from "./Key";
import { otherTeam, TEAMS } from "./words";

export interface PartProps {
  draft: Draft;
  rules: Rules;
  sides: Record<Team, string>;
  set: (changes: Partial<Draft>) => void;
}

export function Counts({ draft, rules, sides, set }: PartProps) {
  const rest = ALL_POINTS - readNumber(draft.points);
  const field = (name: string, label: string, team: Team, value: string, enter: (text: string) => void, hint = "") => (
    <input
      key={team}
      type="text"
      inputMode="numeric"
      autoComplete="off"
      // A take needs nothing but this number.
      autofocus={draft.height === "take" && !draft.points && name === "points" && team === draft.takers}
      name={`${name}-${team}`}
      maxLength={6}
      value={value}
      placeholder={hint}
      aria-label={t("news.by", { name: label, words: sides[team] })}
      onInput={(event) => enter(event.currentTarget.value)}
    />
  );
  const allTrumps = draft.strain === "AT";
  const beloteKey = (team: Team, points: number) => {
    const on = draft.belotes[team] === points;
    const toggle = () =>
      set({ belotes: { ...(allTrumps ? draft.belotes : { NS: 0, EW: 0 }), [team]: on ? 0 : points } });
    return (
      <Key key={points} name={`belote-${team}-${points}`} on={on} onClick={toggle}>
        <span class="unseen">{t("news.by", { name: t("line.belote"), words: sides[team] })}</span>
        <bdi dir="ltr">+{n(points)}</bdi>
      </Key>
    );
  };
  const capotKey = (team: Team) => {
    const on = allPointsTo(draft) === team && draft.swept === team;
    const toggle = () => set({ counted: team, points: on ? "" : n(ALL_POINTS), swept: on ? null : team });
    const label = t("news.by", { name: t("call.capot"), words: sides[team] });
    return (
      <Key key={team} name={`capot-${team}`} class={sideOf(team, null)} label={label} on={on} onClick={toggle}>
        {t("call.capot")}
      </Key>
    );
  };
  return (
    <div class="counts">
      <span />
      {TEAMS.map((team) => (
        <strong key={team} class={sideOf(team, null)}>
          {sides[team]}
        </strong>
      ))}
      {isCounted(draft) && (
        <>
          <span>{t("sheet.cards")}</span>
          {TEAMS.map((team) => {
            const enter = (points: string) => set({ counted: team, points, swept: null });
            const typed = draft.counted === team ? draft.points : "";
            return field("points", t("sheet.cards"), team, typed, enter, rest >= 0 ? n(rest) : "");
          })}
        </>
      )}
      {TEAMS.some((team) => mayHaveBelote(draft, rules, team)) && (
        <>
          <span>{t("line.belote")}</span>
          {TEAMS.map((team) => (
            <div key={team} class={`belotes ${sideOf(team, null)}`}>
              {mayHaveBelote(draft, rules, team) &&
                (allTrumps ? [1, 2, 3, 4] : [1]).map((count) => beloteKey(team, BELOTE * count))}
            </div>
          ))}
        </>
      )}
      {draft.height === "take" && (
        <>
          <span>{t("sheet.all_tricks")}</span>
          {TEAMS.map(capotKey)}
        </>
      )}
      {rules.announcements && (
        <>
          <span>{t("line.announcements")}</span>
          {TEAMS.map((team) =>
            field("announcements", t("line.announcements"), team, draft.announcements[team], (text) =>
              set({ announcements: { ...draft.announcements, [team]: text } }),
            ),
          )}
        </>
      )}
    </div>
  );
}

export function Sweep({ draft, rules, sides, set }: PartProps) {
  // The key for a capot has answered the question, and it can take the answer back.
  const answered = draft.height === "take" && draft.swept;
  const sweeper = answered ? null : isCounted(draft) ? allPointsTo(draft) : draft.takers;
  const question = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    question.current?.scrollIntoView({ block: "nearest" });
  }, [sweeper]);
  if (!sweeper) return null;
  const generale = draft.height === "generale";
  const wasHelped = generale && draft.swept === sweeper && draft.helped === true;
  const answer = (name: string, swept: Team | false, label: string, helped = false) => (
    <Key name={name} on={draft.swept === swept && wasHelped === helped} onClick={() => set({ swept, helped })}>
      {label}
    </Key>
  );
  // These answers are offered only where they change the score or who may win the match.
  const needsTrick = rules.win_needs_trick === true && !rules.deals;
  const noTrickMatters = !isCounted(draft) && (needsTrick || (!generale && rules.unbid_capot === "both"));
  return (
    <fieldset ref={question} class="question">
      <legend>{generale ? t("sheet.alone") : t("sheet.swept", { name: sides[sweeper] })}</legend>
      <div class="picks">
        {answer("yes", sweeper, t("common.yes"))}
        {answer("no", false, t("common.no"))}
        {generale && (needsTrick || wasHelped) && answer("helped", sweeper, t("sheet.helped"), true)}
        {noTrickMatters && answer("none", otherTeam(sweeper), t(generale ? "sheet.side_no_trick" : "sheet.no_trick"))}
      </div>
    </fieldset>
  );
}
