import { useEffect, useState } from "preact/hooks";
import { isolate, t, tCode } from "../i18n";
import { differing, hasEffect } from "../rules/effects";
import { GameChoice } from "../rules/GameSwitch";
import { GAMES, type Game, gameOf } from "../rules/games";
import { houseRules, inFull, lastRules } from "../rules/houseRules";
import { gameAndRulesName, optionHelp, optionLabel, rulesName, valueName } from "../rules/words";
import { replaceAddress } from "../shared/back";
import { Dialog } from "../shared/Dialog";
import { IconButton } from "../shared/Icon";
import { OnlyHere } from "../shared/LinkField";
import { PageHeader } from "../shared/PageHeader";
import { LanguageChoice } from "../shared/Preferences";
import { SharedLink } from "../shared/QrCode";
import { setup } from "../shared/setup";
import type { Option, Rules } from "../shared/types";
import { gameSpelt, spellRules, speltRulesAddress } from "./address";
import { useGuide } from "./guide";
import { LessonButton } from "./Lesson";
import { Taught } from "./Taught";

/** The name of each set of rules that this browser knows, keyed by how a link spells it. */
function knownRules(): Map<string, string> {
  const { saved } = houseRules.get();
  const current = GAMES.map((game) => inFull(lastRules(game)));
  return new Map([
    ...current.map((rules): [string, string] => [spellRules(rules), rulesName(rules)]),
    ...saved.map((kept): [string, string] => [spellRules(inFull(kept)), isolate(kept.name)]),
    ...Object.keys(setup.presets).map((preset): [string, string] => [preset, tCode("preset", preset)]),
  ]);
}

export function RulesPage() {
  const [query] = useState(new URLSearchParams(location.search));
  const [spelt, setSpelt] = useState(query.get("of") || spellRules(inFull(houseRules.get().current)));
  const [versus, setVersus] = useState(query.get("vs") ?? "");
  const [sharing, share] = useState(false);
  const [guide, notice] = useGuide(spelt);
  const [other, otherNotice] = useGuide(versus);
  const address = speltRulesAddress(spelt, versus);
  useEffect(() => replaceAddress(address), [address]);
  // Rules that came in the link stay on offer after others have been looked at.
  const [known] = useState(knownRules);
  for (const [key, got] of [[spelt, guide] as const, [versus, other] as const]) {
    if (got && !known.has(key)) known.set(key, rulesName(got.rules));
  }
  // Reading about the other game does not choose it for the home page. Coming back finds the rules that were open.
  const game = gameSpelt(spelt);
  const [left] = useState(new Map<Game, string>());
  const turnTo = (next: Game) => {
    left.set(game, spelt);
    setSpelt(left.get(next) ?? spellRules(inFull(lastRules(next))));
    setVersus("");
  };
  const offered = [...known].filter(([key]) => gameSpelt(key) === game || key === versus);
  const picker = (name: string, label: string, value: string, set: (value: string) => void, none = false) => (
    <label>
      {label}
      <select name={name} value={value} onChange={(event) => set(event.currentTarget.value)}>
        {none && <option value="">–</option>}
        {offered.map(([key, title]) => (
          <option key={key} value={key}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
  const names: [string, string] = [known.get(spelt) ?? "", known.get(versus) ?? ""];
  return (
    <main class="guide">
      <PageHeader title={t("guide.title")}>
        <span class="printed">{guide && gameAndRulesName(guide.rules)}</span>
        <IconButton icon="print" label={t("common.print")} onClick={() => print()} />
        <IconButton icon="share" label={t("guide.share")} onClick={() => share(true)} />
      </PageHeader>
      <section class="paper panel choosing unprinted">
        <GameChoice chosen={game} choose={turnTo} />
        {picker("of", t("guide.of"), spelt, setSpelt)}
        {picker("vs", t("guide.versus"), versus, setVersus, true)}
        {guide && <LessonButton rules={guide.rules} />}
        <LanguageChoice />
      </section>
      <article class="paper panel">
        {!guide || (versus && !other) ? (
          <p role="status">{guide ? otherNotice : notice}</p>
        ) : other ? (
          <Compared both={[guide.rules, other.rules]} names={names} />
        ) : (
          <Taught guide={guide} />
        )}
      </article>
      {sharing && (
        <Dialog title={t("guide.share")} onClose={() => share(false)}>
          <div class="stack">
            <OnlyHere />
            <SharedLink path={address} />
          </div>
        </Dialog>
      )}
    </main>
  );
}

function Compared({ both, names }: { both: [Rules, Rules]; names: [string, string] }) {
  const shown = (option: Option, rules: Rules) =>
    hasEffect(option, rules) ? valueName(option, rules[option.name], rules) : "–";
  const either = [...differing(both[0], both[1]), ...differing(both[1], both[0])];
  const options = setup.options.filter((option) => either.includes(option));
  const wording = gameOf(both[0]) === gameOf(both[1]) ? both[0] : undefined;
  if (!options.length) return <p role="status">{t("guide.same")}</p>;
  return (
    <table class="compared">
      <thead>
        <tr>
          <th scope="col">{t("guide.differences")}</th>
          <th scope="col">{names[0]}</th>
          <th scope="col">{names[1]}</th>
        </tr>
      </thead>
      {options.map((option) => (
        <tbody key={option.name} data-option={option.name}>
          <tr>
            <th scope="row">{optionLabel(option, wording)}</th>
            <td>{shown(option, both[0])}</td>
            <td>{shown(option, both[1])}</td>
          </tr>
          <tr>
            <td colSpan={3}>
              <span class="help">{optionHelp(option, wording)}</span>
            </td>
          </tr>
        </tbody>
      ))}
    </table>
  );
}
