import { useState } from "preact/hooks";
import { listOf, t } from "../i18n";
import { setup } from "../shared/setup";
import type { Option, Value } from "../shared/types";
import { hasEffect, optionsWithEffect } from "./effects";
import { choose, type HouseRules, inFull } from "./houseRules";
import { OptionField } from "./OptionField";
import { askedFirst } from "./questions";
import { findOptions } from "./search";
import { byGroup, differences, groupName, optionLabel, valueName } from "./words";

const SEARCH_CHARACTERS = 60;
/** How many of the options that a search found, but that have no effect, are named. */
const IDLE_NAMED = 4;

/** The options that have an effect: a few questions, then the rest by group. It marks what differs from the preset. */
export function RulesEditor({ rules, onChange = choose }: { rules: HouseRules; onChange?: typeof choose }) {
  const [typed, setTyped] = useState("");
  const values = inFull(rules);
  const changed = differences(values, rules.preset);
  const field = (option: Option) => {
    const set = (value: Value) => onChange({ ...rules, options: { ...values, [option.name]: value } });
    const usual = setup.presets[rules.preset]?.[option.name] as Value;
    const differs = changed.includes(option);
    return (
      <div key={option.name} class={differs ? "option differs" : "option"} data-option={option.name}>
        <OptionField option={option} rules={values} onChange={set} />
        {differs && (
          <button type="button" class="link" onClick={() => set(usual)}>
            {t("rules.reset", { value: valueName(option, usual, values) })}
          </button>
        )}
      </div>
    );
  };

  const found = typed.trim() ? findOptions(typed, values) : null;
  const shown = found ? found.filter((option) => hasEffect(option, values)) : askedFirst(values);
  const idle = found?.filter((option) => !shown.includes(option)).slice(0, IDLE_NAMED) ?? [];
  const folded = optionsWithEffect(values).filter((option) => option.name !== "game" && !shown.includes(option));
  return (
    <div class="rules-form">
      <input
        type="search"
        dir="auto"
        enterkeyhint="search"
        autocomplete="off"
        spellcheck={false}
        value={typed}
        maxLength={SEARCH_CHARACTERS}
        placeholder={t("rules.search")}
        aria-label={t("rules.search")}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <div class="found" role="status">
        {found && (
          <p class="help">
            {shown.length ? t("rules.found", { count: shown.length }) : t("rules.none_found")}{" "}
            {idle.length > 0 && t("rules.idle", { labels: listOf(idle.map(quoted)) })}
          </p>
        )}
      </div>
      <div class="asked">{shown.map(field)}</div>
      {found ? (
        <button type="button" class="link" onClick={() => setTyped("")}>
          {t("rules.end_search")}
        </button>
      ) : (
        <div class="option-groups">
          <h3>{t("rules.others")}</h3>
          {byGroup(folded).map(([group, options]) => {
            const count = options.filter((option) => changed.includes(option)).length;
            return (
              <details key={group}>
                <summary>
                  {groupName(group, values)}
                  {count > 0 && <span class="badge">{t("rules.changes", { count })}</span>}
                </summary>
                {options.map(field)}
              </details>
            );
          })}
        </div>
      )}
    </div>
  );
}

function quoted(option: Option): string {
  return t("rules.quoted", { label: optionLabel(option) });
}
