import { useEffect, useRef, useState } from "preact/hooks";
import { language, t, tCode } from "../i18n";
import { GameChoice } from "../rules/GameSwitch";
import { type Game, presetsOf } from "../rules/games";
import { type HouseRules, inFull, lastGame, lastRules, savedFor } from "../rules/houseRules";
import { houseRulesName } from "../rules/words";
import { Form } from "../shared/fields";
import { PageHeader } from "../shared/PageHeader";
import { Answer, type LetterC, type Question } from "./Answer";
import { CardPicker } from "./CardPicker";
import { Field } from "./Field";
import { type Turn, TurnChoice } from "./TurnChoice";

/** The texts that differ between the two games. */
const ADVICE_TEXTS = {
  coinche: {
    title: "advice.title",
    help: "advice.help",
    calls: "advice.auction",
    example: "advice.auction.example",
    order: "advice.auction.help",
  },
  belote: {
    title: "take_advice.title",
    help: "take_advice.help",
    calls: "take_advice.calls",
    example: "take_advice.calls.example",
    order: "take_advice.calls.help",
  },
} as const;

const NOTHING_TYPED = { hand: "", turned: "", auction: "" };

/** A game's rules: those used last, then those that this browser has named, then the presets. */
function choices(game: Game): [string, HouseRules][] {
  const current = lastRules(game);
  const named = savedFor(game).map((rules): [string, HouseRules] => [rules.name, rules]);
  const presets = presetsOf(game).map((preset): [string, HouseRules] => [
    tCode("preset", preset),
    { name: "", preset, options: {} },
  ]);
  const first = houseRulesName(current);
  const isFirst = (name: string) => name === first.replace(/[\u2068\u2069]/g, "");
  return [[first, current], ...[...named, ...presets].filter(([name]) => !isFirst(name))];
}

export function AdvicePage() {
  const [game, setGame] = useState(lastGame);
  // Each game keeps what was typed for it, since neither could read the other's hand or calls.
  const [typed, setTyped] = useState({ coinche: NOTHING_TYPED, belote: NOTHING_TYPED });
  const [turn, setTurn] = useState<Turn | null>(null);
  const [chosen, choose] = useState(0);
  const [question, ask] = useState<Question | null>(null);
  const [meaningOfC, setMeaningOfC] = useState<LetterC | null>(null);
  const answer = useRef<HTMLElement>(null);
  const [all, texts, belote] = [choices(game), ADVICE_TEXTS[game], game === "belote"];
  const rules = inFull(all[chosen]?.[1] ?? lastRules(game));
  const { hand, turned, auction } = typed[game];
  // In French a C is as likely to be cœur as clubs, so the server asks unless the other letters tell.
  const letter_c = meaningOfC ?? (language() === "fr" ? "ask" : "usual");
  const form: Question = { ...typed[game], ...(belote ? turn : null), rules, letter_c };
  const settleC = (meaning: LetterC) => {
    setMeaningOfC(meaning);
    ask({ ...form, letter_c: meaning });
  };
  const type = (changes: Partial<typeof NOTHING_TYPED>) => {
    const next = { ...typed[game], ...changes };
    if (!/c/i.test(next.hand + next.turned)) setMeaningOfC(null);
    setTyped({ ...typed, [game]: next });
  };
  const switchGame = (next: Game) => {
    setGame(next);
    choose(0);
  };
  // The answer is hidden as soon as the form changes, since it would no longer match the question.
  const asked = JSON.stringify(question) === JSON.stringify(form) ? question : null;
  useEffect(() => {
    if (question) answer.current?.scrollIntoView({ block: "nearest" });
  }, [question]);
  return (
    <main class="study advice">
      <PageHeader title={t(texts.title)} />
      <Form class="paper panel stack" onSubmit={() => ask(form)}>
        <GameChoice chosen={game} choose={switchGame} />
        <CardPicker
          key={game}
          hand={hand}
          turned={belote ? turned : null}
          wanted={belote ? 5 : rules.two_stage ? 6 : 8}
          letterC={letter_c}
          onChange={type}
        />
        {belote && <TurnChoice turn={turn} fromCalls={Boolean(auction.trim())} onChange={setTurn} />}
        <Field
          name="auction"
          text={auction}
          example={t(texts.example)}
          help={t(texts.order)}
          onInput={(auction) => type({ auction })}
        >
          {t(texts.calls)}
        </Field>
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
        {asked ? <Answer question={asked} onLetterC={settleC} /> : <p>{t(texts.help)}</p>}
      </section>
    </main>
  );
}
