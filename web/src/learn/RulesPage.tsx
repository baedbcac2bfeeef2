import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isolate, t, tCode } from "../i18n";
import { differing, hasEffect } from "../rules/effects";
import { houseRules, inFull } from "../rules/houseRules";
import { optionHelp, optionLabel, rulesName, valueName } from "../rules/words";
import { replaceAddress } from "../shared/back";
import { Dialog } from "../shared/Dialog";
import { IconButton } from "../shared/Icon";
import { OnlyHere } from "../shared/LinkField";
import { PageHeader } from "../shared/PageHeader";
import { LanguageChoice } from "../shared/Preferences";
import { SharedLink } from "../shared/QrCode";
import { setup } from "../shared/setup";
import type { Option, Rules } from "../shared/types";
import { contractName } from "../sheet/words";
import { SideNames, Working } from "../table/results/Working";
import { spellRules, speltRulesAddress } from "./address";
import { type Guide, useGuide } from "./guide";
import { LessonButton } from "./Lesson";
import { CardOrders, Sentences } from "./parts";
import * as teach from "./teaching";

/** The name of each set of rules that this browser knows, keyed by how a link spells it. */
function knownRules(): Map<string, string> {
  const { current, saved } = houseRules.get();
  return new Map([
    [spellRules(inFull(current)), rulesName(inFull(current))],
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
  const picker = (name: string, label: string, value: string, set: (value: string) => void, none = false) => (
    <label>
      {label}
      <select name={name} value={value} onChange={(event) => set(event.currentTarget.value)}>
        {none && <option value="">–</option>}
        {[...known].map(([key, title]) => (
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
        <span class="printed">{names[0]}</span>
        <IconButton icon="print" label={t("common.print")} onClick={() => print()} />
        <IconButton icon="share" label={t("guide.share")} onClick={() => share(true)} />
      </PageHeader>
      <section class="paper panel choosing unprinted">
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

function Part({ title, of, children }: { title: string; of?: string[]; children?: ComponentChildren }) {
  if (of?.length === 0) return null;
  return (
    <section>
      <h2>{title}</h2>
      {of && <Sentences of={of} />}
      {children}
    </section>
  );
}

function Taught({ guide }: { guide: Guide }) {
  const { rules } = guide;
  return (
    <>
      <div class="taught">
        <Part title={t("guide.aim")} of={teach.aim(rules)} />
        <Part title={t("guide.cards")}>
          <CardOrders guide={guide} />
        </Part>
        <Part title={t("group.deal")} of={teach.dealing(rules)} />
        <Part title={t("group.auction")} of={teach.bidding(rules)} />
        <Part title={t("call.coinche")} of={teach.coinching(rules)} />
        <Part title={t("group.play")} of={teach.playing(rules)} />
        <Part title={t("group.belote")} of={teach.belote(rules)} />
        <Part title={t("group.announcements")} of={teach.announcing(rules)} />
        <Part title={t("group.scoring")} of={teach.scoring(rules)} />
      </div>
      <Part title={t("guide.examples")}>
        <SideNames.Provider value={{ NS: t("sheet.takers"), EW: t("guide.defenders") }}>
          <div class="examples">
            {guide.examples.map(({ entry, result }) => (
              <div key={JSON.stringify(entry)}>
                <h3>
                  {contractName(entry) + t("common.separator") + t(result.made ? "result.made" : "result.failed")}
                </h3>
                <Working result={result} />
              </div>
            ))}
          </div>
        </SideNames.Provider>
      </Part>
    </>
  );
}

function Compared({ both, names }: { both: [Rules, Rules]; names: [string, string] }) {
  const shown = (option: Option, rules: Rules) =>
    hasEffect(option, rules) ? valueName(option, rules[option.name], rules) : "–";
  const either = [...differing(both[0], both[1]), ...differing(both[1], both[0])];
  const options = setup.options.filter((option) => either.includes(option));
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
            <th scope="row">{optionLabel(option)}</th>
            <td>{shown(option, both[0])}</td>
            <td>{shown(option, both[1])}</td>
          </tr>
          <tr>
            <td colSpan={3}>
              <span class="help">{optionHelp(option)}</span>
            </td>
          </tr>
        </tbody>
      ))}
    </table>
  );
}
