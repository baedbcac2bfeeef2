import { t, tCode } from "../i18n";
import { rulesAddress } from "../learn/address";
import { Icon } from "../shared/Icon";
import type { Option, Rules } from "../shared/types";
import { optionsWithEffect, valueIn } from "./effects";
import {
  byGroup,
  differences,
  gameAndRulesName,
  groupName,
  nearestPreset,
  optionHelp,
  optionLabel,
  rulesSummary,
  valueName,
} from "./words";

function Values({ options, rules, help }: { options: Option[]; rules: Rules; help?: boolean }) {
  return (
    <dl class="values">
      {options.map((option) => (
        <div key={option.name}>
          <dt>{optionLabel(option, rules)}</dt>
          <dd>{valueName(option, valueIn(rules, option.name), rules)}</dd>
          {help && <dd class="help">{optionHelp(option, rules)}</dd>}
        </div>
      ))}
    </dl>
  );
}

export function Differences({ rules, preset }: { rules: Rules; preset: string }) {
  const changed = differences(rules, preset);
  if (!changed.length) return null;
  return (
    <div class="differences">
      <p>{t("rules.differs", { preset: tCode("preset", preset) })}</p>
      <Values options={changed} rules={rules} />
    </div>
  );
}

export function RulesInForce({ rules, name }: { rules: Rules; name?: string | null }) {
  const preset = nearestPreset(rules);
  // The heading names the game, and a match to a total has no number of deals to tell.
  const told = optionsWithEffect(rules).filter(({ name }) => name !== "game" && (name !== "deals" || rules.deals));
  return (
    <div class="stack">
      <p>
        <strong>{gameAndRulesName(rules, name)}</strong>
        <span class="help">{rulesSummary(rules, preset)}</span>
      </p>
      <Differences rules={rules} preset={preset} />
      <a class="button" href={rulesAddress(rules)} target="_blank" rel="noopener">
        <Icon name="book" /> {t("guide.open")}
      </a>
      <div class="option-groups">
        {byGroup(told).map(([group, options]) => (
          <details key={group}>
            <summary>{groupName(group, rules)}</summary>
            <Values options={options} rules={rules} help />
          </details>
        ))}
      </div>
    </div>
  );
}
