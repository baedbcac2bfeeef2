import { Figure } from "../coach/Figure";
import { t } from "../i18n";
import { teamOf } from "../shared/seats";
import type { Result, Seat, Sent } from "../shared/types";
import { leadIn } from "./attempts";
import { Outcome } from "./Outcome";

interface Props {
  seat: Seat;
  original: Result;
  friends: Sent["SharedAttempt"][];
}

/** How a shared deal went the first time, and then for each friend, the best first. */
export function Friends({ seat, original, friends }: Props) {
  const lead = (result: Result | null) => (result ? leadIn([result], teamOf(seat)) : -Number.MAX_SAFE_INTEGER);
  const row = (name: string, result: Result | null, takeBacks = 0) => (
    <>
      <p>
        <strong>
          <bdi>{name}</bdi>
        </strong>
        {result ? <Outcome result={result} /> : <span class="help">{t("friends.unfinished")}</span>}
        {takeBacks > 0 && <span class="help">{t("friends.take_backs", { count: takeBacks })}</span>}
      </p>
      {result && <Figure value={lead(result)} signed />}
    </>
  );
  return (
    <section class="paper panel stack">
      <h2>{t("friends.title")}</h2>
      <p class="help">{t("friends.help", { seat: t(`seat.${seat}`) })}</p>
      <ul class="listing friends-results">
        <li>{row(t("friends.original"), original)}</li>
        {[...friends]
          .sort((a, b) => lead(b.result) - lead(a.result))
          .map(({ name, you, result, take_backs }, place) => (
            <li key={place} class={you ? "mine" : undefined}>
              {row(you ? t("seat.you") : (name ?? t("friends.nameless")), result, take_backs)}
            </li>
          ))}
      </ul>
      {!friends.length && <p class="verdict">{t("friends.none")}</p>}
    </section>
  );
}
