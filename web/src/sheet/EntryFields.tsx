import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { n, t } from "../i18n";
import { heightName } from "../i18n/words";
import { sideOf } from "../shared/seats";
import type { Rules, Team } from "../shared/types";
import { ALL_POINTS, allPointsTo, type Draft, isNumbered, readNumber } from "./draft";
import { otherTeam, TEAMS } from "./words";

/** The bids from 80 to 240 each get a key. Higher ones are rare, so they go in a drop-down list. */
const NUMBERS_AS_KEYS = 17;
const BELOTE = 20;

interface Props {
  draft: Draft;
  rules: Rules;
  sides: Record<Team, string>;
  onChange: (draft: Draft) => void;
}

function Key(props: { name: string; on: boolean; class?: string; onClick: () => void; children: ComponentChildren }) {
  const { name, on, onClick } = props;
  return (
    <button type="button" class={`pick ${props.class ?? ""}`} data-pick={name} aria-pressed={on} onClick={onClick}>
      <span>{props.children}</span>
    </button>
  );
}

// The next three functions only decide which keys to show. The server still checks the entry against the rules.
function mayHaveBelote({ strain, takers }: Draft, rules: Rules, team: Team): boolean {
  return strain !== "NT" && (rules.belote === "both" || (rules.belote === "takers" && team === takers));
}

function mayBeCoinched(draft: Draft, rules: Rules): boolean {
  return isNumbered(draft) || rules.capot_coinche !== "no";
}

function strainsOf(rules: Rules) {
  return (["NT", "AT"] as const).filter((strain) => rules[strain === "NT" ? "no_trumps" : "all_trumps"]);
}

/** The draft without anything whose key or field is hidden, since the writer could not see or undo it. */
export function tidied(typed: Draft, rules: Rules): Draft {
  const barred = typed.height === "generale" ? !rules.generale : Number(typed.height) > Number(rules.max_bid);
  const strain = strainsOf(rules).find((each) => each === typed.strain) ?? "";
  const draft: Draft = { ...typed, strain, height: barred ? "" : typed.height };
  const belote = (team: Team) =>
    mayHaveBelote(draft, rules, team) ? Math.min(draft.belotes[team], BELOTE * (draft.strain ? 4 : 1)) : 0;
  return {
    ...draft,
    doubling: mayBeCoinched(draft, rules) ? draft.doubling : "",
    belotes: { NS: belote("NS"), EW: belote("EW") },
    announcements: rules.announcements ? draft.announcements : { NS: "", EW: "" },
  };
}

export function EntryFields({ draft, rules, sides, onChange }: Props) {
  const set = (changes: Partial<Draft>) => onChange(tidied({ ...draft, ...changes }, rules));
  const form = useRef<HTMLDivElement>(null);
  const numbers = Array.from({ length: (Number(rules.max_bid) - 70) / 10 }, (_, step) => String(80 + 10 * step));
  const higher = numbers.slice(NUMBERS_AS_KEYS);
  const setHeight = (height: string) => {
    const numbered = isNumbered({ ...draft, height });
    set({ height, swept: numbered && isNumbered(draft) ? draft.swept : null });
    if (numbered && !draft.points) form.current?.querySelector<HTMLElement>(`[name=points-${draft.takers}]`)?.focus();
  };
  const heightKey = (height: string, kind = "") => (
    <Key key={height} name={height} class={kind} on={draft.height === height} onClick={() => setHeight(height)}>
      {heightName(height)}
    </Key>
  );
  return (
    <div ref={form} class="entry-fields">
      <fieldset class="picks" aria-label={t("sheet.takers")}>
        {TEAMS.map((takers) => (
          <Key
            key={takers}
            name={takers}
            class={sideOf(takers, null)}
            on={draft.takers === takers}
            onClick={() => set({ takers, swept: isNumbered(draft) ? draft.swept : null })}
          >
            {t("sheet.taken_by", { name: sides[takers] })}
          </Key>
        ))}
      </fieldset>
      <fieldset class="heights" aria-label={t("heading.contract")}>
        {numbers.slice(0, NUMBERS_AS_KEYS).map((height) => heightKey(height))}
        {higher.length > 0 && (
          <select
            class={higher.includes(draft.height) ? "chosen" : undefined}
            aria-label={t("pad.higher")}
            value={higher.includes(draft.height) ? draft.height : ""}
            onChange={(event) => setHeight(event.currentTarget.value)}
          >
            <option value="">…</option>
            {higher.map((height) => (
              <option key={height} value={height}>
                {heightName(height)}
              </option>
            ))}
          </select>
        )}
        {heightKey("capot", "word")}
        {rules.generale && heightKey("generale", "word wide")}
        {strainsOf(rules).map((strain) => (
          <Key
            key={strain}
            name={strain}
            class="word strain"
            on={draft.strain === strain}
            onClick={() => set({ strain: draft.strain === strain ? "" : strain })}
          >
            {t(`strain.${strain}.short`)}
          </Key>
        ))}
      </fieldset>
      {mayBeCoinched(draft, rules) && (
        <div class="picks">
          {(["coinche", "surcoinche"] as const).map((call) => (
            <Key
              key={call}
              name={call}
              class="doubled"
              on={draft.doubling === call}
              onClick={() => set({ doubling: draft.doubling === call ? "" : call })}
            >
              {t(`call.${call}`)}
            </Key>
          ))}
        </div>
      )}
      <Counts draft={draft} rules={rules} sides={sides} set={set} />
      <Sweep draft={draft} rules={rules} sides={sides} set={set} />
    </div>
  );
}

type PartProps = Omit<Props, "onChange"> & { set: (changes: Partial<Draft>) => void };

function Counts({ draft, rules, sides, set }: PartProps) {
  const rest = ALL_POINTS - readNumber(draft.points);
  const field = (name: string, label: string, team: Team, value: string, enter: (text: string) => void, hint = "") => (
    <input
      key={team}
      type="text"
      inputMode="numeric"
      autoComplete="off"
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
  return (
    <div class="counts">
      <span />
      {TEAMS.map((team) => (
        <strong key={team} class={sideOf(team, null)}>
          {sides[team]}
        </strong>
      ))}
      {isNumbered(draft) && (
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

function Sweep({ draft, rules, sides, set }: PartProps) {
  const sweeper = isNumbered(draft) ? allPointsTo(draft) : draft.takers;
  const question = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    question.current?.scrollIntoView({ block: "nearest" });
  }, [sweeper]);
  if (!sweeper) return null;
  const answer = (name: string, swept: Team | false, label: string) => (
    <Key name={name} on={draft.swept === swept} onClick={() => set({ swept })}>
      {label}
    </Key>
  );
  return (
    <fieldset ref={question} class="question">
      <legend>{draft.height === "generale" ? t("sheet.alone") : t("sheet.swept", { name: sides[sweeper] })}</legend>
      <div class="picks">
        {answer("yes", sweeper, t("common.yes"))}
        {answer("no", false, t("common.no"))}
        {draft.height === "capot" &&
          rules.unbid_capot === "both" &&
          answer("none", otherTeam(sweeper), t("sheet.no_trick"))}
      </div>
    </fieldset>
  );
}
