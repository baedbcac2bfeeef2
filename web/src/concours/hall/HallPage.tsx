// The screen for a projector. Nobody touches it, so it pages by itself and outlasts the server.
import { useEffect, useState } from "preact/hooks";
import { isolate, listOf, n, t } from "../../i18n";
import { Icon } from "../../shared/Icon";
import { OnlyHere, reachableOrigin } from "../../shared/LinkField";
import { NoticePage } from "../../shared/PageHeader";
import { QrCode } from "../../shared/QrCode";
import { Clock } from "../Clock";
import { useConcours } from "../following";
import { Lost } from "../Lost";
import { Podium } from "../Podium";
import type { Concours } from "../types";
import { isPlaying, termsOf } from "../words";
import { useAwake, useColumns } from "./screen";
import { type Listing, slidesOf } from "./slides";

const POLL_MS = 1000;
const SLIDE_MS = 8000;
/** It is even, so that no table is cut in two. hall.css gives each row its height. */
const ROWS = 10;
const LATEST_ENTRIES = 3;
const MOST_OUT_NAMED = 12;

export function HallPage({ id }: { id: string }) {
  const { view: concours, notice, lost } = useConcours(id, POLL_MS);
  useAwake();
  if (!concours) return <NoticePage text={notice} />;
  // A new draw, or the end of a round, starts again from the first slide.
  const moment = [concours.rounds.at(-1)?.drawn, isPlaying(concours), concours.over].join();
  return <Show key={moment} id={id} concours={concours} lost={lost} />;
}

function Show({ id, concours, lost }: { id: string; concours: Concours; lost: boolean }) {
  const columns = useColumns();
  const slides = slidesOf(concours, ROWS * columns);
  const [place, setPlace] = useState(0);
  const at = place < slides.length ? place : 0;
  useEffect(() => {
    document.title = concours.name;
  }, [concours.name]);
  useEffect(() => {
    const timer = setTimeout(setPlace, SLIDE_MS, at + 1);
    return () => clearTimeout(timer);
  }, [place, slides.length > 1]);
  const slide = slides[at] ?? { kind: "entry", title: "" };
  const endsAt = isPlaying(concours) ? (concours.rounds.at(-1)?.ends_at ?? null) : null;
  return (
    <main class="hall" data-slide={slide.kind} data-version={concours.version}>
      <header>
        <h1>{slide.title}</h1>
        {endsAt !== null && slide.kind !== "clock" ? <Clock endsAt={endsAt} /> : <p dir="auto">{concours.name}</p>}
        <FullScreen />
      </header>
      {/* It stays in the page while hidden, so that its code is not asked for again from a server that may be away. */}
      <Entry id={id} concours={concours} hidden={slide.kind !== "entry"} />
      {slide.kind === "list" && <List listing={slide} />}
      {slide.kind === "podium" && <Podium concours={concours} />}
      {slide.kind === "clock" && endsAt !== null && (
        <section class="hall-clock">
          <Clock endsAt={endsAt} />
          <p>{stillOut(concours)}</p>
        </section>
      )}
      {lost && <Lost />}
    </main>
  );
}

function stillOut({ rounds }: Concours): string {
  const out = rounds.at(-1)?.tables.filter(({ state }) => state !== "in") ?? [];
  if (out.length > MOST_OUT_NAMED) return t("concours.hall.many_out", { count: out.length });
  return t("concours.hall.out", { tables: listOf(out.map(({ number }) => n(number))) });
}

function Entry({ id, concours, hidden }: { id: string; concours: Concours; hidden: boolean }) {
  const origin = reachableOrigin();
  const latest = concours.teams.filter(({ withdrawn }) => !withdrawn).slice(-LATEST_ENTRIES);
  return (
    <section class="hall-entry" hidden={hidden}>
      {origin && <QrCode text={`${origin}/concours/${id}`} />}
      <div>
        <h2>
          {origin ? t(concours.entries_open ? "concours.hall.enter" : "concours.hall.follow") : isolate(concours.name)}
        </h2>
        <p>{termsOf(concours)}</p>
        <OnlyHere />
        <ul>
          {latest.reverse().map(({ id, name }) => (
            <li key={id}>
              <Name name={name} />
            </li>
          ))}
        </ul>
      </div>
    </section>
  );
}

function List({ listing: { headings, lines, paired } }: { listing: Listing }) {
  const columns = [lines.slice(0, ROWS), lines.slice(ROWS)].filter((column) => column.length);
  return (
    <section class={paired ? "hall-list paired" : "hall-list"}>
      {columns.map((column, at) => (
        <table key={at}>
          <thead>
            <tr>
              {headings.map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {column.map(({ lead, name, figures, aside }, row) => (
              <tr key={row} class={aside ? "aside" : undefined}>
                <td class="lead">{lead}</td>
                <td>
                  <Name name={name} />
                </td>
                {figures.map((figure, place) => (
                  <td key={place}>{figure}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </section>
  );
}

/** A long name is cut, but never the number that tells it from its namesake. */
function Name({ name }: { name: string }) {
  const [, stem, number] = name.match(/^(.*?)( \(\d+\))?$/s) ?? [];
  return (
    <span class="hall-name" dir="auto">
      <span>{stem}</span>
      {number}
    </span>
  );
}

function FullScreen() {
  if (!document.fullscreenEnabled) return null;
  return (
    <button type="button" class="button on-felt" onClick={() => document.documentElement.requestFullscreen()}>
      <Icon name="eye" /> {t("concours.hall.full_screen")}
    </button>
  );
}
