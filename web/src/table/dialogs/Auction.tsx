import { useEffect, useRef } from "preact/hooks";
import { CallLabel, CardChip, CardChips } from "../../cards/labels";
import { CallButton, CallMeaning } from "../../conventions/CallMeaning";
import { t } from "../../i18n";
import { combinationName, playerName, shortName } from "../../i18n/words";
import { Dialog } from "../../shared/Dialog";
import { roundFrom, seatAfter, sideOf, teamOf } from "../../shared/seats";
import type { Seat } from "../../shared/types";
import { useTable } from "../context";
import { callingName, whoGotTurned } from "../taking";

/** The calls so far, and the meaning of the one at the place `chosen`. */
export function AuctionDialog({ chosen, onClose }: { chosen?: number; onClose: () => void }) {
  const { view } = useTable();
  return (
    <Dialog
      title={callingName(view)}
      onClose={onClose}
      footer={view.calls.length > 0 && <Explanation place={chosen} />}
    >
      <div class="stack">
        {view.turned && (
          <p>
            {whoGotTurned(view) ?? t("take.turned")} <CardChip card={view.turned} />
          </p>
        )}
        {view.dealer && <Auction dealer={view.dealer} chosen={chosen} />}
        <Heard />
      </div>
    </Dialog>
  );
}

function Explanation({ place = -1 }: { place?: number }) {
  const { view } = useTable();
  const call = view.calls[place];
  return (
    <div class="call-explained" role="status">
      {call ? (
        <>
          <h3>
            <span class={`who ${sideOf(teamOf(call.seat), view.seat)}`}>{shortName(view.seats, call.seat)}</span>
            <CallLabel action={call.action} />
            <span class="help">{t("auction.by_custom")}</span>
          </h3>
          <CallMeaning calling={{ ...view, agreements: view.page.agreements }} place={place} />
        </>
      ) : (
        <p class="help">{t("auction.tap")}</p>
      )}
    </div>
  );
}

/** The auction, with a column for each seat. A call out of turn leaves a gap before it. */
function Auction({ dealer, chosen }: { dealer: Seat; chosen?: number }) {
  const { view, open } = useTable();
  const ref = useRef<HTMLTableElement>(null);
  // A bubble's call is at the end of the auction, which may be long.
  useEffect(() => {
    ref.current?.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  }, []);
  const seats = roundFrom(seatAfter(dealer));
  const rounds: Partial<Record<Seat, number>>[] = [];
  let column = 4;
  for (const [place, { seat }] of view.calls.entries()) {
    if (seats.indexOf(seat) <= column) rounds.push({});
    column = seats.indexOf(seat);
    Object.assign(rounds.at(-1) ?? {}, { [seat]: place });
  }
  const cell = (place = -1) => {
    const call = view.calls[place];
    if (!call) return null;
    const name = playerName(view.seats, call.seat);
    return <CallButton call={call} name={name} chosen={place === chosen} onClick={() => open({ call: place })} />;
  };
  if (!view.calls.length) return <p>{t("auction.empty")}</p>;
  return (
    <table ref={ref} class="auction">
      <thead>
        <tr>
          {seats.map((seat) => (
            <th key={seat} scope="col" dir="auto" class={sideOf(teamOf(seat), view.seat)}>
              {playerName(view.seats, seat)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rounds.map((round, place) => (
          <tr key={place}>
            {seats.map((seat) => (
              <td key={seat}>{cell(round[seat])}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The announcements and belotes of the deal so far. */
function Heard() {
  const { view } = useTable();
  const combinations = view.shown.length ? view.shown : view.declarations;
  if (!combinations.length && !view.belotes.length) return null;
  return (
    <section>
      <h3>{t("auction.heard")}</h3>
      <ul class="heard">
        {combinations.map((said, place) => (
          <li key={place}>
            {t("news.by", { name: playerName(view.seats, said.seat), words: combinationName(said) })}
            <CardChips cards={said.cards} />
          </li>
        ))}
        {view.belotes.map(({ seat, word, card }) => (
          <li key={card}>
            {t("news.by", { name: playerName(view.seats, seat), words: t(`said.${word}`) })}
            <CardChip card={card} />
          </li>
        ))}
      </ul>
    </section>
  );
}
