import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { n, t, tCode } from "../i18n";
import { explain, refusal } from "../i18n/words";
import { type HouseRules, houseRules, inFull } from "../rules/houseRules";
import { RulesEditor } from "../rules/RulesEditor";
import { Differences } from "../rules/RulesInForce";
import { nearestPreset } from "../rules/words";
import { Dialog } from "../shared/Dialog";
import { Choice } from "../shared/fields";
import { sideOf } from "../shared/seats";
import { setup } from "../shared/setup";
import type { FormProps } from "./Forms";
import { rulingOf, sameRuling } from "./ruling";
import { isRefusal } from "./sender";
import { useTrial } from "./trial";
import type { RulesWork, Ruling, Sheet } from "./types";
import { TEAMS } from "./words";

/** Changes a sheet's rules, and first shows what that does to its totals. The browser's own house rules stay. */
export function RulesDialog({ keeper, sheet, work, onChange, onSaved, onClose }: FormProps<RulesWork>) {
  const { ruling } = work;
  const { rules } = ruling;
  const when = `${keeper.status.get()} ${sheet.version}`;
  const tried = useTrial<Sheet>(`/page/sheets/${keeper.id}/rescored`, { rules }, when);
  // The last answer stays until the next comes, so that the options beneath it do not jump at each tap.
  const last = useRef<Sheet | undefined>(undefined);
  if (tried) last.current = tried.answer;
  const unscored = last.current?.lines.flatMap(({ unscored }, at) => (unscored ? { ...unscored, deal: at + 1 } : []));
  const problem = isRefusal(tried?.error) ? explain(tried?.error) : "";
  const save = () => {
    keeper.changeRules(ruling);
    onSaved();
  };
  const footer = (
    <div class="saving">
      <p role="status" class={problem ? "error" : undefined}>
        {problem || (tried?.error !== undefined && <span class="help">{t("sheet.rescored_later")}</span>)}
        {tried?.answer && (
          <>
            {unscored?.length ? (
              <span class="error">{t("sheet.left_out", { count: unscored.length })}</span>
            ) : (
              <span class="help">{t("sheet.new_totals")}</span>
            )}
            {TEAMS.map((team) => (
              <b key={team} class={sideOf(team, null)}>
                {n((tried.answer as Sheet).totals[team])}
              </b>
            ))}
          </>
        )}
      </p>
      <button
        type="button"
        class="button primary"
        data-do="save"
        disabled={!tried || problem !== "" || sameRuling(ruling, sheet)}
        onClick={save}
      >
        {t("sheet.save")}
      </button>
    </div>
  );
  return (
    <Dialog class="sheet-rules" title={t("sheet.rules_title")} onClose={onClose} footer={footer}>
      <div class="stack">
        <p class="help">{t("sheet.rules_help")}</p>
        <RulesFields now={sheet} ruling={ruling} onChange={(ruling) => onChange({ ...work, ruling })}>
          {unscored?.length ? (
            <div class="verdict left-out">
              <p>{t("sheet.will_not_count")}</p>
              <ul>
                {unscored.map(({ deal, reason, params }) => (
                  <li key={deal} class="error">
                    {t("news.by", { name: t("result.deal", { number: deal }), words: refusal(reason, params) })}
                  </li>
                ))}
              </ul>
            </div>
          ) : null}
        </RulesFields>
      </div>
    </Dialog>
  );
}

function RulesFields(props: {
  now: Ruling;
  ruling: Ruling;
  onChange: (ruling: Ruling) => void;
  children: ComponentChildren;
}) {
  const { now, ruling, onChange } = props;
  const ready: [string, Ruling][] = [
    [t("sheet.rules_now"), { rules: now.rules, rules_name: now.rules_name }],
    ...Object.entries(setup.presets).map(([name, rules]): [string, Ruling] => [
      tCode("preset", name),
      { rules, rules_name: "" },
    ]),
    ...houseRules.get().saved.map((kept): [string, Ruling] => [`★ ${kept.name}`, rulingOf(kept)]),
  ];
  // Edited rules stay among the choices, so that a tap on a preset does not wipe them.
  const [edited, setEdited] = useState(ready.some(([, each]) => sameRuling(each, ruling)) ? null : ruling);
  const [picked, pick] = useState(-1);
  const [preset, setPreset] = useState(() => nearestPreset(ruling.rules));
  const choices: [string, Ruling][] = edited ? [...ready, [t("sheet.rules_edited"), edited]] : ready;
  const choose = (at: number) => {
    const [, chosen] = choices[at] as [string, Ruling];
    pick(at);
    setPreset(nearestPreset(chosen.rules));
    onChange(chosen);
  };
  const edit = (changed: HouseRules) => {
    const fresh = { rules: inFull(changed), rules_name: "" };
    setEdited(fresh);
    pick(ready.length);
    onChange(fresh);
  };
  return (
    <>
      <Choice
        label={t("rules.preset")}
        value={picked < 0 ? choices.findIndex(([, each]) => sameRuling(each, ruling)) : picked}
        values={choices.map((_, at) => at)}
        name={(at) => choices[at]?.[0] ?? ""}
        onChange={choose}
      />
      {props.children}
      <Differences rules={ruling.rules} preset={preset} />
      <RulesEditor rules={{ name: "", preset, options: ruling.rules }} onChange={edit} />
    </>
  );
}
