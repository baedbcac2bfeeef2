import { useEffect, useMemo, useState } from "preact/hooks";
import { preloadCourts } from "../cards/Card";
import { AwaitingNextRound } from "../concours/online/AtLiveTable";
import { t } from "../i18n";
import { refusal } from "../i18n/words";
import { Lesson } from "../learn/Lesson";
import { Lobby } from "../lobby/Lobby";
import { useJoining } from "../offline/AtTable";
import { Starting } from "../offline/Gates";
import { isLocal } from "../offline/ids";
import { findSeat, maySeekSeat } from "../players/access";
import { NoticePage } from "../shared/PageHeader";
import { useValue } from "../shared/store";
import { useAutoplay } from "./autoplay";
import { type Opened, TableContext } from "./context";
import { Dialogs } from "./dialogs/Dialogs";
import { Felt } from "./Felt";
import { Narrator } from "./Narrator";
import { Session } from "./session";
import type { Frame } from "./stage";

/** With no token in storage, it first asks whether the player has a seat here, so that they never start as a spectator. */
export function TablePage({ id }: { id: string }) {
  const [seeking, setSeeking] = useState(() => maySeekSeat(id));
  useEffect(() => {
    const done = () => setSeeking(false);
    if (seeking) findSeat(id).then(done, done);
  }, []);
  return seeking ? <NoticePage text={t("connection.opening")} /> : <Connected id={id} />;
}

function Connected({ id }: { id: string }) {
  const session = useMemo(() => new Session(id), [id]);
  const frame = useValue(session.stage);
  const status = useValue(session.connection.status);
  if (status === "closed") return <NoticePage text={refusal("table_closed", {})} />;
  if (frame && status !== "missing") return <Table session={session} frame={frame} />;
  if (isLocal(id) && status !== "missing") return <Starting />;
  const notices = { missing: refusal("no_such_table", {}), lost: t("connection.lost") };
  return <NoticePage text={status === "missing" || status === "lost" ? notices[status] : t("connection.opening")} />;
}

function Table({ session, frame }: { session: Session; frame: Frame }) {
  const [opened, open] = useState<Opened>(null);
  const busy = useValue(session.sending) !== null;
  const { view } = frame;
  useAutoplay(session, view);
  useJoining(view);
  useEffect(preloadCourts, []);
  return (
    <TableContext.Provider value={{ ...frame, session, busy, open, act: (action) => session.act(view, action) }}>
      {view.phase === "lobby" ? <Lobby /> : <Felt />}
      <Dialogs opened={opened} />
      {opened === null && <Lesson />}
      {view.page.concours && view.seat && view.phase === "over" && <AwaitingNextRound id={view.page.concours} />}
      <Narrator opened={opened} />
    </TableContext.Provider>
  );
}
