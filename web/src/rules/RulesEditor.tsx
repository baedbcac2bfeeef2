import { t } from "../i18n";
import { setup } from "../shared/setup";
import type { Option, Value } from "../shared/types";
import { optionsWithEffect } from "./effects";
import { choose, type HouseRules, inFull } from "./houseRules";
import { OptionField } from "./OptionField";
import { byGroup, differences, groupName, valueName } from "./words";

/** Every option by group, marking those that differ from the preset. */
export function RulesEditor({ rules, onChange = choose }: { rules: HouseRules; onChange?: typeof choose }) {
  const values = inFull(rules);
  const changed = differences(values, rules.preset);
  const set = (option: Option, value: Value) => onChange({ ...rules, options: { ...values, [option.name]: value } });
  return (
    <div class="option-groups">
      {byGroup(optionsWithEffect(values).filter(({ name }) => name !== "game")).map(([group, options]) => {
        const count = options.filter((option) => changed.includes(option)).length;
        return (
          <details key={group}>
            <summary>
              {groupName(group, values)}
              {count > 0 && <span class="badge">{t("rules.changes", { count })}</span>}
            </summary>
            {options.map((option) => {
              const usual = setup.presets[rules.preset]?.[option.name] as Value;
              const differs = changed.includes(option);
              return (
                <div key={option.name} class={differs ? "option differs" : "option"} data-option={option.name}>
                  <OptionField option={option} value={values[option.name] as Value} onChange={(v) => set(option, v)} />
                  {differs && (
                    <button type="button" class="link" onClick={() => set(option, usual)}>
                      {t("rules.reset", { value: valueName(option, usual) })}
                    </button>
                  )}
                </div>
              );
            })}
          </details>
        );
      })}
    </div>
  );
}
