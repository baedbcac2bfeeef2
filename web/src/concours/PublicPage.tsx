import { useState } from "preact/hooks";
import { n, t } from "../i18n";
import { rulesAddress } from "../learn/address";
import { Choice } from "../shared/fields";
import { Icon } from "../shared/Icon";
import { NoticePage, PageHeader } from "../shared/PageHeader";
import { Clock } from "./Clock";
import { Draw } from "./Draw";
import { Entering } from "./Entering";
import { useFinder, type Wanted } from "./finder";
import { useConcours } from "./following";
import { Lost } from "./Lost";
import { OnlineEntry } from "./online/OnlineEntry";
import { Season } from "./online/Season";
import { Podium } from "./Podium";
import { Standings } from "./Standings";
import type { Concours } from "./types";
import { entriesText, isPlaying, roundName, sideName, termsOf } from "./words";

/** Where the QR code leads. */
export function PublicPage({ id }: { id: string }) {
  const { view: concours, notice, lost } = useConcours(id);
  if (!concours) return <NoticePage text={notice} />;
  return (
    <main class="concours-page" data-version={concours.version}>
      <PageHeader title={concours.name}>
        <a
          class="icon-button"
          href={rulesAddress(concours.rules)}
          aria-label={t("guide.title")}
          title={t("guide.title")}
        >
          <Icon name="book" />
        </a>
      </PageHeader>
      <p class="concours-terms">{termsOf(concours)}</p>
      {concours.over && (
        <section class="paper panel stack">
          <h2>{t("concours.podium")}</h2>
          <Podium concours={concours} />
        </section>
      )}
      {concours.plan.online ? <OnlineEntry id={id} concours={concours} /> : <Entering id={id} concours={concours} />}
      <Lists concours={concours} />
      {concours.plan.online?.weekly && <Season id={id} concours={concours} />}
      {lost && <Lost />}
    </main>
  );
}

function Lists({ concours }: { concours: Concours }) {
  const [chosen, choose] = useState<"draw" | "standings">();
  const { finder, wanted } = useFinder(concours);
  const begun = concours.rounds.length > 0;
  const shown = chosen ?? (isPlaying(concours) ? "draw" : "standings");
  return (
    <section class="paper panel stack concours-lists">
      {begun ? (
        <Choice
          label={t("concours.show")}
          value={shown}
          values={["draw", "standings"] as const}
          name={(each) => t(`concours.${each}`)}
          onChange={choose}
        />
      ) : (
        <h2>{entriesText(concours)}</h2>
      )}
      {finder}
      {!begun && <Entries concours={concours} wanted={wanted} />}
      {begun && shown === "draw" && <Rounds key={concours.rounds.length} concours={concours} wanted={wanted} />}
      {begun && shown === "standings" && <Standings concours={concours} wanted={wanted} />}
    </section>
  );
}

function Entries({ concours, wanted }: { concours: Concours; wanted: Wanted }) {
  return (
    <ul class="entry-list">
      {concours.teams
        .filter(({ id, withdrawn }) => !withdrawn && wanted(id))
        .map(({ id }) => (
          <li key={id}>
            <span class="help">{n(id)}</span> {sideName(concours, [id])}
          </li>
        ))}
    </ul>
  );
}

function Rounds({ concours, wanted }: { concours: Concours; wanted: Wanted }) {
  const { rounds } = concours;
  const [number, setNumber] = useState(rounds.length);
  const round = rounds[number - 1];
  if (!round) return null;
  return (
    <>
      <select
        value={number}
        aria-label={t("concours.which_round")}
        onChange={(event) => setNumber(Number(event.currentTarget.value))}
      >
        {rounds.map((_, at) => (
          <option key={at} value={at + 1}>
            {roundName(concours, at + 1)}
          </option>
        ))}
      </select>
      {number === rounds.length && isPlaying(concours) && round.ends_at !== null && <Clock endsAt={round.ends_at} />}
      <Draw concours={concours} round={round} wanted={wanted} />
    </>
  );
}
