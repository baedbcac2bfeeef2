import { useEffect, useRef, useState } from "preact/hooks";
import { n, t } from "../../i18n";
import { runErrand } from "../../shared/errands";
import { useFetched } from "../../shared/fetched";
import { Icon } from "../../shared/Icon";
import { NoticePage, PageHeader } from "../../shared/PageHeader";
import { useValue } from "../../shared/store";
import { useConcours } from "../following";
import { Lost } from "../Lost";
import { myConcours, rememberConcours, useLinkToken } from "../links";
import { type Desk, DeskContext, type Link, useDesk } from "./context";
import { Entries } from "./Entries";
import { StaffLinks } from "./Links";
import { NextStep } from "./NextStep";
import { LinkReminder, OwnLink } from "./OwnLink";
import { Papers } from "./Papers";
import { Ranks } from "./Ranks";
import { Rounds } from "./Rounds";
import { Trail } from "./Trail";

const DESK_MS = 1500;
const PARTS = ["entries", "rounds", "standings", "links", "papers", "trail"] as const;
type Part = (typeof PARTS)[number];

export function DeskPage({ id }: { id: string }) {
  const kept = useValue(myConcours)[id]?.desk;
  // A withdrawn token is forgotten, but this page holds on to it so as to say why it is closed.
  const last = useRef(kept);
  last.current = kept ?? last.current;
  const token = useLinkToken() ?? last.current;
  return token ? <Opened key={token} id={id} token={token} /> : <NoticePage text={t("desk.needs_link")} />;
}

function Opened({ id, token }: { id: string; token: string }) {
  const { view: concours, notice, lost, refused, refresh } = useConcours(id, DESK_MS, token);
  const [links, problem] = useFetched<Link[]>(`/page/concours/${id}/links`, lost, token);
  const [own, setOwn] = useState<Link>();
  useEffect(() => setOwn(links?.[0] ?? own), [links]);
  useEffect(() => {
    if (concours && own && own.role !== "team") keep(id, concours.name, token, own);
  }, [concours?.name, own]);
  useEffect(() => {
    if (refused?.reason === "bad_link" && myConcours.get()[id]?.desk === token)
      rememberConcours(id, { desk: undefined });
  }, [refused]);
  if (!concours || !own) return <NoticePage text={concours ? problem : notice} />;
  if (own.role === "team") return <NoticePage text={t("desk.needs_link")} />;
  const change: Desk["change"] = async <T,>(
    path: string,
    body: object,
    prefix = "page",
    ifRefused = t("desk.not_done"),
  ) => {
    try {
      return await runErrand<T>(`/${prefix}/concours/${id}${path}`, token, body, { ifRefused });
    } finally {
      await refresh();
    }
  };
  const organiser = own.role === "organiser";
  return (
    <DeskContext.Provider value={{ id, token, own, concours, change }}>
      <main class="desk">
        <PageHeader title={concours.name}>{organiser && <Outlets />}</PageHeader>
        {lost && <Lost />}
        <NextStep />
        {organiser && <Parts />}
        {!organiser && concours.rounds.length > 0 && (
          <div class="paper panel stack">
            <Rounds key={concours.rounds.length} />
          </div>
        )}
      </main>
    </DeskContext.Provider>
  );
}

function keep(id: string, name: string, token: string, { role }: Link): void {
  // An organiser who tries a steward's link must not lose their own.
  const desk = role === "organiser" ? token : (myConcours.get()[id]?.desk ?? token);
  rememberConcours(id, { name, desk });
  if (role !== "organiser") return;
  // The token leaves the address, which an organiser may well copy for the players.
  history.replaceState(history.state, "", location.pathname);
  dispatchEvent(new Event("hashchange"));
}

/** The ways to tell the room. The hall screen has a tab of its own, to be dragged to the projector. */
function Outlets() {
  const { id, concours } = useDesk();
  return (
    <div class="row wrapping desk-outlets">
      <a class="button on-felt" href={`/concours/${id}/hall`} target="_blank" rel="noopener">
        <Icon name="eye" /> {t("desk.hall")}
      </a>
      {concours.rounds.length > 0 && (
        <a class="button on-felt" href={`/concours/${id}/print`}>
          <Icon name="print" /> {t("print.title")}
        </a>
      )}
    </div>
  );
}

/** The desk turns by itself to the part that is needed whenever a round is drawn, and at the end. */
function Parts() {
  const { concours } = useDesk();
  const { rounds, over, teams } = concours;
  const stage = `${rounds.length} ${over}`;
  const [chosen, choose] = useState<{ part: Part; stage: string }>();
  const part = chosen?.stage === stage ? chosen.part : over ? "standings" : rounds.length ? "rounds" : "entries";
  const offered = PARTS.filter((each) => rounds.length || (each !== "rounds" && each !== "standings"));
  return (
    <>
      <LinkReminder />
      <nav class="desk-parts">
        {offered.map((each) => (
          <button
            key={each}
            type="button"
            class="button on-felt"
            data-part={each}
            aria-current={each === part}
            onClick={() => choose({ part: each, stage })}
          >
            {t(`desk.part.${each}`)} {each === "entries" && `(${n(teams.filter((team) => !team.withdrawn).length)})`}
          </button>
        ))}
      </nav>
      <div class="paper panel stack">
        {part === "entries" && <Entries />}
        {part === "rounds" && <Rounds key={rounds.length} />}
        {part === "standings" && <Ranks />}
        {part === "links" && (
          <div class="desk-columns">
            <StaffLinks />
            <OwnLink />
          </div>
        )}
        {part === "papers" && <Papers />}
        {part === "trail" && <Trail />}
      </div>
    </>
  );
}
