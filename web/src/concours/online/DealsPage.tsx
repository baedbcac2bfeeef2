import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { useState } from "preact/hooks";
import { CallLabel, CardChip, CardChips } from "../../cards/labels";
import { RANKS, rankOf, SUITS, suitOf } from "../../cards/notation";
import { withSign } from "../../coach/Figure";
import { n, t } from "../../i18n";
import { doubling } from "../../i18n/words";
import { hashOf } from "../../review/address";
import { replaceAddress } from "../../shared/back";
import { useFetched } from "../../shared/fetched";
import { Choice } from "../../shared/fields";
import { Icon } from "../../shared/Icon";
import { NoticePage, PageHeader } from "../../shared/PageHeader";
import { SEATS } from "../../shared/seats";
import type { Sent } from "../../shared/types";
import { useConcours } from "../following";
import type { Concours } from "../types";
import { pointsText, sideName } from "../words";
import { useCallToSeat } from "./seat";

type Compared = Sent["ComparedDeal"];

/** The address names the round and the deal, so that a review closes back to them. */
function useChosen(): [{ round: number; deal: number }, (round: number, deal: number) => void] {
  const query = new URLSearchParams(location.search);
  const [chosen, setChosen] = useState({ round: Number(query.get("round")), deal: Number(query.get("deal")) || 1 });
  const choose = (round: number, deal: number) => {
    setChosen({ round, deal });
    replaceAddress(`${location.pathname}?round=${round}&deal=${deal}`);
  };
  return [chosen, choose];
}

/** The deals of a duplicate concours, each with what every table made of it. */
export function DealsPage({ id }: { id: string }) {
  const { view: concours, notice } = useConcours(id);
  const [sealing, problem] = useFetched<Sent["ConcoursView"]>(`/api/concours/${id}`, concours?.version);
  const own = useCallToSeat(id).view;
  const [chosen, choose] = useChosen();
  if (!concours || !sealing) return <NoticePage text={concours ? problem : notice} />;
  const dealt = sealing.rounds.flatMap(({ commitment }, at) => (commitment ? [at + 1] : []));
  const latest = dealt.filter((each) => sealing.rounds[each - 1]?.secret).at(-1) ?? dealt[0] ?? 0;
  const round = dealt.includes(chosen.round) ? chosen.round : latest;
  const { commitment, secret } = sealing.rounds[round - 1] ?? {};
  return (
    <main class="concours-page deals-page">
      <PageHeader title={t("online.deals")} back={`/concours/${id}${own ? "/team" : ""}`} backTo={t("concours.back")} />
      <section class="paper panel stack">
        {dealt.length > 1 && (
          <Choice
            label={t("concours.which_round")}
            value={round}
            values={dealt}
            name={n}
            onChange={(to) => choose(to, 1)}
          />
        )}
        {secret ? (
          <Deal
            key={round}
            {...{ id, concours, round }}
            deal={chosen.deal}
            own={own?.team.id}
            choose={(to) => choose(round, to)}
          />
        ) : (
          <p>{t("online.sealed.help")}</p>
        )}
      </section>
      {commitment && <Commitment commitment={commitment} secret={secret} />}
    </main>
  );
}

interface DealProps {
  id: string;
  concours: Concours;
  round: number;
  deal: number;
  /** The reader's team. */
  own?: number;
  choose: (deal: number) => void;
}

function Deal({ id, concours, round, deal, own, choose }: DealProps) {
  const [compared, notice] = useFetched<Compared>(`/page/concours/${id}/rounds/${round}/deals/${deal}`);
  // The choice of deals stays while the next one loads.
  const [count, setCount] = useState(0);
  if (compared && compared.deals !== count) setCount(compared.deals);
  const deals = Array.from({ length: count }, (_, at) => at + 1);
  return (
    <>
      {count > 0 && <Choice label={t("online.deal")} value={deal} values={deals} name={n} onChange={choose} />}
      {compared ? (
        <>
          <Hands compared={compared} />
          <p class="help">{t("online.mean", { mean: `\u2066${pointsText(compared.mean, true)}\u2069` })}</p>
          <ul class="listing deal-tables">
            {compared.tables.map((table) => (
              <AtOneTable key={table.table} {...{ concours, table, deal, own }} />
            ))}
          </ul>
        </>
      ) : (
        <p role="status">{notice}</p>
      )}
    </>
  );
}

function bySuit(hand: string[]): string[] {
  const place = (card: string) => RANKS.length * SUITS.indexOf(suitOf(card)) - RANKS.indexOf(rankOf(card));
  return [...hand].sort((one, other) => place(one) - place(other));
}

function Hands({ compared: { hands, dealer, stock } }: { compared: Compared }) {
  return (
    <div>
      <ul class="hands">
        {SEATS.map((seat) => (
          <li key={seat}>
            <span class="who">{t(`seat.${seat}`)}</span>
            <CardChips cards={bySuit(hands[seat] ?? [])} />
          </li>
        ))}
      </ul>
      <p class="help">{t("online.dealer", { seat: t(`seat.${dealer}`) })}</p>
      {stock[0] && (
        <p>
          {t("take.turned")} <CardChip card={stock[0]} />
        </p>
      )}
    </div>
  );
}

function AtOneTable(props: { concours: Concours; table: Compared["tables"][number]; deal: number; own?: number }) {
  const { sides, result, points, margin, source } = props.table;
  const ownSide = sides.findIndex((teams) => teams.includes(props.own ?? 0));
  const contract = result?.contract;
  return (
    <li class={ownSide >= 0 ? "own" : undefined}>
      <div>
        <p>
          {contract ? (
            <>
              <CallLabel action={contract.bid} /> {t("contract.taker", { name: t(`seat.${contract.taker}`) })}
              {contract.coinched && ` ${doubling(contract)}`}
              {t("common.separator")}
              {t(result.verdict === "litige" ? "headline.litige" : result.made ? "online.made" : "online.down")}
            </>
          ) : result ? (
            t("result.passed_out")
          ) : (
            <bdi dir="ltr">{withSign(margin)}</bdi>
          )}
        </p>
        {(["NS", "EW"] as const).map((team, side) => (
          <p key={team} class="compared-side">
            <span class="help">{t(`team.${team}`)}</span>
            <span>{sideName(props.concours, sides[side] ?? [])}</span>
            <span class="help">{result && n(result.scores[team] ?? 0)}</span>
            <b dir="ltr">{pointsText(side ? -points : points, true)}</b>
          </p>
        ))}
      </div>
      {source && (
        <a
          class="icon-button"
          href={`/review/${source}?seat=${ownSide > 0 ? "E" : "S"}${hashOf({ deal: props.deal })}`}
          aria-label={t("review.title")}
          title={t("review.title")}
        >
          <Icon name="chart" />
        </a>
      )}
    </li>
  );
}

function Commitment({ commitment, secret }: { commitment: string; secret?: string | null }) {
  const holds = secret && bytesToHex(sha256(hexToBytes(secret))) === commitment;
  return (
    <details class="paper panel commitment">
      <summary>{t(secret ? (holds ? "online.secret.holds" : "online.secret.broken") : "online.secret.kept")}</summary>
      <p class="help">{t("online.commitment")}</p>
      <code dir="ltr">{commitment}</code>
      {secret && <p class="help">{t("online.secret")}</p>}
      {secret && <code dir="ltr">{secret}</code>}
    </details>
  );
}
