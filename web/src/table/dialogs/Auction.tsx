import { CallLabel, CardChip, CardChips } from "../../cards/labels";
import { t } from "../../i18n";
import { combinationName, playerName } from "../../i18n/words";
import { roundFrom, seatAfter, sideOf, teamOf } from "../../shared/seats";
import type { Call, Seat } from "../../shared/types";
import { useTable } from "../context";

/** The auction, with a column for each seat. A call out of turn leaves a gap before it. */
export function Auction({ dealer, calls }: { dealer: Seat; calls: Call[] }) {
  const { view } = useTable();
  const seats = roundFrom(seatAfter(dealer));
  const rounds: Partial<Record<Seat, string>>[] = [];
  let column = 4;
  for (const { seat, action } of calls) {
    if (seats.indexOf(seat) <= column) rounds.push({});
    column = seats.indexOf(seat);
    Object.assign(rounds.at(-1) ?? {}, { [seat]: action });
  }
  if (!calls.length) return <p>{t("auction.empty")}</p>;
  return (
    <table class="auction">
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
              <td key={seat}>{round[seat] && <CallLabel action={round[seat]} />}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The announcements and belotes of the deal so far. */
export function Heard() {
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
