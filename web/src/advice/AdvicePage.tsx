import { useEffect, useId, useRef, useState } from "preact/hooks";
import { language, t, tCode } from "../i18n";
import { type HouseRules, houseRules, inFull } from "../rules/houseRules";
import { currentRulesName } from "../rules/words";
import { Form } from "../shared/fields";
import { PageHeader } from "../shared/PageHeader";
import { setup } from "../shared/setup";
import { Answer, type LetterC, type Question } from "./Answer";
import { CardPicker } from "./CardPicker";

/** The rules used last, then those that this browser has named, then the presets. */
function choices(): [string, HouseRules][] {
  const { current, saved } = houseRules.get();
  const named = saved.map((rules): [string, HouseRules] => [rules.name, rules]);
  const presets = Object.keys(setup.presets).map((preset): [string, HouseRules] => [
    tCode("preset", preset),
    { name: "", preset, options: {} },
  ]);
  const first = currentRulesName();
  const isFirst = (name: string) => name === first.replace(/[\u2068\u2069]/g, "");
  return [[first, current], ...[...named, ...presets].filter(([name]) => !isFirst(name))];
}

export function AdvicePage() {
  const [hand, setHand] = useState("");
  const [auction, setAuction] = useState("");
  const [chosen, choose] = useState(0);
  const [question, ask] = useState<Question | null>(null);
  const [meaningOfC, setMeaningOfC] = useState<LetterC | null>(null);
  const answer = useRef<HTMLElement>(null);
  const id = useId();
  const all = choices();
  const rules = inFull(all[chosen]?.[1] ?? houseRules.get().current);
  // In French a C is as likely to be cœur as clubs, so the server asks unless the other letters tell.
  const form: Question = { hand, auction, rules, letter_c: meaningOfC ?? (language() === "fr" ? "ask" : "usual") };
  const settleC = (letter_c: LetterC) => {
    setMeaningOfC(letter_c);
    ask({ ...form, letter_c });
  };
  const changeHand = (text: string) => {
    if (!/c/i.test(text)) setMeaningOfC(null);
    setHand(text);
  };
  // The answer is hidden as soon as the form changes, since it would no longer match the question.
  const asked = JSON.stringify(question) === JSON.stringify(form) ? question : null;
  useEffect(() => {
    if (question) answer.current?.scrollIntoView({ block: "nearest" });
  }, [question]);
  return (
    <main class="study advice">
      <PageHeader title={t("advice.title")} />
      <Form class="paper panel stack" onSubmit={() => ask(form)}>
        <CardPicker text={hand} wanted={rules.two_stage ? 6 : 8} letterC={form.letter_c} onChange={changeHand} />
        <div>
          <label class="label" for={`${id}-auction`}>
            {t("advice.auction")}
          </label>
          <input
            id={`${id}-auction`}
            name="auction"
            type="text"
            dir="auto"
            autocomplete="off"
            spellcheck={false}
            value={auction}
            placeholder={t("advice.auction.example")}
            aria-describedby={`${id}-help`}
            onInput={(event) => setAuction(event.currentTarget.value)}
          />
          <p id={`${id}-help`} class="help">
            {t("advice.auction.help")}
          </p>
        </div>
        <label class="row">
          <span class="label">{t("rules.title")}</span>
          <select value={chosen} onChange={(event) => choose(Number(event.currentTarget.value))}>
            {all.map(([name], place) => (
              <option key={place} value={place}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <button type="submit" class="button primary">
          {t("advice.ask")}
        </button>
      </Form>
      <section ref={answer} class={asked ? "answer paper panel stack" : "answer unasked"}>
        {asked ? <Answer question={asked} onLetterC={settleC} /> : <p>{t("advice.help")}</p>}
      </section>
    </main>
  );
}
