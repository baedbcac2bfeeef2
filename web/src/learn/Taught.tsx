import { outcomeName } from "../cards/contract";
import { t } from "../i18n";
import { gameOf } from "../rules/games";
import { contractName } from "../sheet/words";
import { SideNames, Working } from "../table/results/Working";
import { chapters, conventionChapters } from "./chapters";
import type { Guide } from "./guide";
import { CardOrders, HandAndTurned, Sentences } from "./parts";

const WORTH_TAKING = { hand: ["9S", "8S", "AD", "7D", "QC"], turned: "JS" };

function exampleTitle({ entry, result }: Guide["examples"][number], { rules }: Guide): string {
  // A take has no number, so what the takers won tells its examples apart.
  const won = entry.swept ? t("guide.swept") : t("guide.in_tricks", { won: entry.points?.NS ?? 0 });
  return (gameOf(rules) === "belote" ? won : contractName(entry)) + t("common.separator") + outcomeName(result);
}

/** One set of rules from the aim to the score, some deals that the engine has scored under them, and the conventions. */
export function Taught({ guide }: { guide: Guide }) {
  return (
    <>
      <div class="taught">
        {chapters(guide.rules).map(({ title, sentences, picture }) => (
          <section key={title}>
            <h2>{title}</h2>
            {sentences.length > 0 && <Sentences of={sentences} />}
            {picture === "orders" && <CardOrders guide={guide} />}
            {picture === "take" && <HandAndTurned {...WORTH_TAKING} caption={t("guide.worth_taking")} />}
          </section>
        ))}
      </div>
      <section>
        <h2>{t("guide.examples")}</h2>
        <SideNames.Provider value={{ NS: t("sheet.takers"), EW: t("guide.defenders") }}>
          <div class="examples">
            {guide.examples.map((example) => (
              <div key={JSON.stringify(example.entry)}>
                <h3>{exampleTitle(example, guide)}</h3>
                <Working result={example.result} />
              </div>
            ))}
          </div>
        </SideNames.Provider>
      </section>
      <div class="conventions">
        {conventionChapters(guide.rules).map(({ title, sentences }) => (
          <section key={title}>
            <h2>{title}</h2>
            <Sentences of={sentences} />
          </section>
        ))}
      </div>
    </>
  );
}
