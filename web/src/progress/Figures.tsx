import type { ComponentChildren } from "preact";
import { t } from "../i18n";
import type { Game } from "../rules/games";
import type { Sent } from "../shared/types";
import { LossChart } from "./LossChart";
import { ofCoinches, ofContracts, ofLosses, ofPartners, partnerName, rungName } from "./lessons";

export function Figures({ figures, game }: { figures: Sent["GameFigures"]; game: Game }) {
  const { contracts, coinches, partners } = figures;
  return (
    <>
      <Losses figures={figures} />
      <Topic name="contracts" lesson={ofContracts(contracts)}>
        <Bars rows={contracts.map((each) => ({ ...each, label: rungName(each.rung) }))} />
      </Topic>
      {game === "coinche" && (
        <Topic name="coinches" lesson={ofCoinches(coinches)}>
          <Bars rows={coinches.tried ? [{ ...coinches, label: t("call.coinche") }] : []} />
        </Topic>
      )}
      <Topic name="partners" lesson={ofPartners(partners)}>
        <Bars rows={partners.map((each) => ({ ...each, label: partnerName(each) }))} />
      </Topic>
    </>
  );
}

interface TopicProps {
  name: "losses" | "contracts" | "coinches" | "partners";
  lesson: string;
  children: ComponentChildren;
}

function Topic({ name, lesson, children }: TopicProps) {
  return (
    <section class="paper panel my-topic" data-topic={name}>
      <h2>{t(`${name}.title`)}</h2>
      <p>{lesson}</p>
      {children}
    </section>
  );
}

function Losses({ figures: { losses, unreviewed, reviewing } }: { figures: Sent["GameFigures"] }) {
  const some = losses.some(({ deals }) => deals);
  const pending = !reviewing ? t("losses.off") : unreviewed ? t("losses.waiting", { count: unreviewed }) : "";
  const highest = Math.max(1, ...losses.flatMap(({ spells }) => spells.map(({ lost }) => lost)));
  return (
    <Topic name="losses" lesson={some || !pending ? ofLosses(losses) : pending}>
      {some && (
        <>
          <div class="loss-charts">
            {losses.map((each) => (
              <LossChart key={each.part} losses={each} highest={highest} />
            ))}
          </div>
          <p class="help">
            {t("losses.help")} {pending}
          </p>
        </>
      )}
    </Topic>
  );
}

/** A bar for each row, as long as its tries, and filled as far as its successes. The text beside it says the same. */
function Bars({ rows }: { rows: (Sent["Successes"] & { label: string })[] }) {
  const most = Math.max(...rows.map(({ tried }) => tried));
  const width = (count: number) => `${(100 * count) / most}%`;
  if (!rows.length) return null;
  return (
    <table class="success-bars">
      <tbody>
        {rows.map(({ label, tried, won }, place) => (
          <tr key={place}>
            <th scope="row">{label}</th>
            <td>
              <svg aria-hidden="true">
                <rect width={width(tried)} height="100%" rx="4" />
                <rect width={width(won)} height="100%" rx="4" class="won" />
              </svg>
            </td>
            <td>{t("progress.out_of", { won, tried })}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
