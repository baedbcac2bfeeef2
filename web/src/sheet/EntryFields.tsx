import { useRef } from "preact/hooks";
import { StrainSign } from "../cards/Suit";
import { t } from "../i18n";
import { heightName } from "../i18n/words";
import { sideOf } from "../shared/seats";
import type { Rules, Team } from "../shared/types";
import { Counts, type PartProps, Sweep } from "./Counts";
import { type Draft, isCounted, mayBeCoinched, strainsOf, tidied } from "./draft";
import { Key } from "./Key";
import { TEAMS } from "./words";

/** The bids from 80 to 240 each get a key. Higher ones are rare, so they go in a drop-down list. */
const NUMBERS_AS_KEYS = 17;

interface Props {
  draft: Draft;
  rules: Rules;
  sides: Record<Team, string>;
  onChange: (draft: Draft) => void;
}

export function EntryFields({ draft, rules, sides, onChange }: Props) {
  const set = (changes: Partial<Draft>) => onChange(tidied({ ...draft, ...changes }, rules));
  const form = useRef<HTMLDivElement>(null);
  const toPoints = () => form.current?.querySelector<HTMLElement>(`[name=points-${draft.takers}]`)?.focus();
  const part = { draft, rules, sides, set };
  return (
    <div ref={form} class={draft.height === "take" ? "entry-fields of-take" : "entry-fields"}>
      <fieldset class="picks" aria-label={t("sheet.takers")}>
        {TEAMS.map((takers) => (
          <Key
            key={takers}
            name={takers}
            class={sideOf(takers, null)}
            on={draft.takers === takers}
            onClick={() => set({ takers, swept: isCounted(draft) ? draft.swept : null })}
          >
            {t("sheet.taken_by", { name: sides[takers] })}
          </Key>
        ))}
      </fieldset>
      {draft.height === "take" ? <Trumps {...part} toPoints={toPoints} /> : <Bid {...part} toPoints={toPoints} />}
      <Counts {...part} />
      <Sweep {...part} />
    </div>
  );
}

type ContractProps = PartProps & { toPoints: () => void };

/** Belote's contract. The suit changes no score, so it may be left out. */
function Trumps({ draft, rules, set, toPoints }: ContractProps) {
  return (
    <fieldset class="picks trump-keys" aria-label={t("sheet.trumps")}>
      {strainsOf(rules).map((strain) => (
        <Key
          key={strain}
          name={strain}
          label={strain === "NT" || strain === "AT" ? undefined : t(`strain.${strain}`)}
          on={draft.strain === strain}
          onClick={() => {
            set({ strain: draft.strain === strain ? "" : strain });
            if (!draft.points) toPoints();
          }}
        >
          <StrainSign strain={strain} />
        </Key>
      ))}
    </fieldset>
  );
}

/** Coinche's contract. */
function Bid({ draft, rules, set, toPoints }: ContractProps) {
  const numbers = Array.from({ length: (Number(rules.max_bid) - 70) / 10 }, (_, step) => String(80 + 10 * step));
  const higher = numbers.slice(NUMBERS_AS_KEYS);
  const setHeight = (height: string) => {
    const counted = isCounted({ ...draft, height });
    set({ height, swept: counted && isCounted(draft) ? draft.swept : null });
    if (counted && !draft.points) toPoints();
  };
  const heightKey = (height: string, kind = "") => (
    <Key key={height} name={height} class={kind} on={draft.height === height} onClick={() => setHeight(height)}>
      {heightName(height)}
    </Key>
  );
  return (
    <>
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
            <StrainSign strain={strain} />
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
    </>
  );
}
