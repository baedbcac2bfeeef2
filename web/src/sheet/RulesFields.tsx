import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t, tCode } from "../i18n";
import { GAMES, type Game, gameOf } from "../rules/games";
import { type HouseRules, houseRules, inFull, lastRules } from "../rules/houseRules";
import { RulesEditor } from "../rules/RulesEditor";
import { Differences } from "../rules/RulesInForce";
import { gameName, nearestPreset } from "../rules/words";
import { Choice } from "../shared/fields";
import { setup } from "../shared/setup";
import { rulingOf, sameRuling } from "./ruling";
import type { Ruling } from "./types";

export function RulesFields(props: {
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
  const game = gameOf(ruling.rules);
  const offered = (wanted: Game) => choices.flatMap(([, each], at) => (gameOf(each.rules) === wanted ? at : []));
  // The sheet's own game comes back with its own rules, and the other with those last chosen in this browser.
  const turnTo = (wanted: Game) => {
    const last = rulingOf(lastRules(wanted));
    const at = wanted === gameOf(now.rules) ? 0 : choices.findIndex(([, each]) => sameRuling(each, last));
    choose(at < 0 ? (offered(wanted)[0] as number) : at);
  };
  const edit = (changed: HouseRules) => {
    const fresh = { rules: inFull(changed), rules_name: "" };
    setEdited(fresh);
    pick(ready.length);
    onChange(fresh);
  };
  return (
    <>
      <Choice label={t("group.game")} value={game} values={GAMES} name={gameName} onChange={turnTo} />
      <Choice
        label={t("rules.preset")}
        value={picked < 0 ? choices.findIndex(([, each]) => sameRuling(each, ruling)) : picked}
        values={offered(game)}
        name={(at) => choices[at]?.[0] ?? ""}
        onChange={choose}
      />
      {props.children}
      <Differences rules={ruling.rules} preset={preset} />
      <RulesEditor rules={{ name: "", preset, options: ruling.rules }} onChange={edit} />
    </>
  );
}
