import { useEffect, useMemo, useState } from "preact/hooks";
import { AtTheTable, teamPage } from "../concours/AtTheTable";
import { language, n, t } from "../i18n";
import { refusal } from "../i18n/words";
import { rulesAddress } from "../learn/address";
import { Starting } from "../offline/Gates";
import { isLocal } from "../offline/ids";
import { playsLocally } from "../offline/mode";
import { Retry, useTrouble } from "../offline/Status";
import { findSheet } from "../players/access";
import { addressOf, goTo } from "../shared/addresses";
import { Dialog } from "../shared/Dialog";
import { download } from "../shared/download";
import { Icon, IconButton } from "../shared/Icon";
import { NoticePage, PageHeader } from "../shared/PageHeader";
import { sideOf } from "../shared/seats";
import { useValue } from "../shared/store";
import { openDialogs, toast } from "../shared/Toasts";
import { SideNames, Working } from "../table/results/Working";
import { csvOf } from "./csv";
import { Forms, Unsaved } from "./Forms";
import { Keeper } from "./keeper";
import { useAboveKeyboard } from "./keyboard";
import { Lines } from "./Lines";
import { mySheets } from "./mySheets";
import { WhatNext } from "./Next";
import { isSurplus, type Row, rowsOf, workOn } from "./rows";
import { Sharing } from "./Sharing";
import { waitingIn } from "./sender";
import type { Sheet, Work } from "./types";
import { Unsent } from "./Unsent";
import { entryText, heldNotes, otherTeam, rowName, sideNames, TEAMS, termsOf } from "./words";

export function SheetPage({ id }: { id: string }) {
  const keeper = useMemo(() => {
    // Someone who is busy with this sheet stays on it, and has a button to the next.
    const moveOn = (rematch: string) =>
      openDialogs.get() || waitingIn(keeper.outbox.get()) || goTo(`/sheet/${rematch}`);
    const keeper: Keeper = new Keeper(id, moveOn);
    return keeper;
  }, [id]);
  useEffect(() => {
    // If it fails, the sheet can still be read.
    findSheet(id).catch(() => {});
  }, [id]);
  useValue(keeper.sheet);
  useValue(keeper.outbox);
  useValue(keeper.foresight);
  useValue(mySheets);
  useAboveKeyboard();
  const status = useValue(keeper.status);
  const sheet = keeper.shown;
  if (status === "missing") return <NoticePage text={refusal("no_such_sheet", {})} />;
  if (!sheet && isLocal(id)) return <Starting />;
  if (!sheet) return <NoticePage text={t(status === "lost" ? "connection.lost" : "connection.opening")} />;
  return (
    <SideNames.Provider value={sideNames(sheet.names)}>
      <OpenSheet keeper={keeper} sheet={sheet} lost={status === "lost"} />
    </SideNames.Provider>
  );
}

function OpenSheet({ keeper, sheet, lost }: { keeper: Keeper; sheet: Sheet; lost: boolean }) {
  const [work, open] = useState<Work | null>(null);
  const [reading, read] = useState<Row | null>(null);
  const [sharing, share] = useState(false);
  const rows = rowsOf(sheet, keeper.unsent);
  const openRow = (row: Row) =>
    keeper.token ? open(workOn(row.entry, row.deal, { seen: sheet.version, line: row.id })) : read(row);
  const date = new Date(1000 * sheet.opened);
  const day = date.toLocaleDateString(language(), { dateStyle: "long" }).replaceAll(" ", "\u00a0");
  const exportCsv = () => {
    download(`coinche-${date.toLocaleDateString("sv")}.csv`, csvOf(sheet, keeper.unsent));
    if (!sheet.foreseen && (keeper.unsent.length || keeper.outbox.get().rules)) toast(t("sheet.csv_behind"), true);
  };
  const { meeting } = sheet;
  const finished = sheet.winner !== null && !waitingIn(keeper.outbox.get());
  const unscored = rows.filter((row) => row.unscored).length;
  return (
    <main class="scoring" data-version={sheet.version}>
      <PageHeader
        title={t("sheet.title")}
        {...(meeting && { back: teamPage(meeting, keeper.token), backTo: t("concours.back") })}
      >
        <a class="icon-button" href={rulesAddress(sheet.rules)} aria-label={t("guide.title")} title={t("guide.title")}>
          <Icon name="book" />
        </a>
        {!isLocal(keeper.id) && <IconButton icon="share" label={t("sheet.share")} onClick={() => share(true)} />}
      </PageHeader>
      {meeting && keeper.token && <AtTheTable meeting={meeting} token={keeper.token} finished={finished} />}
      <section class="paper panel stack">
        <Standing sheet={sheet} />
        <WhatNext keeper={keeper} sheet={sheet} rows={rows} covered={work !== null} onOpen={open} />
        {/* Notices come after the buttons, so that none moves a button from under a finger. */}
        {sheet.held > 0 && <p class="verdict held-now">{t("sheet.held", { points: sheet.held })}</p>}
        <Connection here={isLocal(keeper.id)} lost={lost} />
        {unscored > 0 && <p class="verdict">{t("sheet.unscored", { count: unscored })}</p>}
        <Unsent keeper={keeper} sheet={sheet} rows={rows} onOpen={open} />
        {!work && <Unsaved keeper={keeper} onOpen={open} />}
      </section>
      <section class="paper panel stack">
        <Lines sheet={sheet} rows={rows} onOpen={openRow} />
        {rows.some(isSurplus) && <p class="verdict">{t("sheet.surplus")}</p>}
        {rows.length > 0 && (
          <p class="help unprinted">{t(keeper.token ? "sheet.tap_to_correct" : "sheet.following")}</p>
        )}
        <p class="help sheet-terms">{termsOf(sheet) + t("common.separator") + day}</p>
        <div class="row wrapping unprinted spread-out">
          {keeper.token && (
            <button type="button" class="button" data-do="names" onClick={() => open({ form: "names", changed: {} })}>
              {t("sheet.names")}
            </button>
          )}
          {keeper.token && !meeting && (
            <button
              type="button"
              class="button"
              data-do="rules"
              onClick={() => open({ form: "rules", ruling: { rules: sheet.rules, rules_name: sheet.rules_name } })}
            >
              {t("sheet.change_rules")}
            </button>
          )}
          <button type="button" class="button" data-do="csv" onClick={exportCsv}>
            <Icon name="download" /> {t("sheet.csv")}
          </button>
          <button type="button" class="button" onClick={() => print()}>
            <Icon name="print" /> {t("common.print")}
          </button>
          {sheet.previous && (
            <a class="button" data-do="previous" href={addressOf(`/sheet/${sheet.previous}`)}>
              {t("sheet.previous")}
            </a>
          )}
        </div>
      </section>
      {work && <Forms keeper={keeper} sheet={sheet} work={work} onOpen={open} />}
      {reading && (
        <Dialog title={rowName(reading)} onClose={() => read(null)}>
          <div class="stack entry">
            <p>{entryText(reading.entry, sheet.names)}</p>
            {reading.result && <Working result={reading.result} totals={reading.totals ?? undefined} />}
            {heldNotes(reading).map((note) => (
              <p key={note} class="verdict">
                {note}
              </p>
            ))}
            {reading.unscored && <p class="error">{refusal(reading.unscored.reason, reading.unscored.params)}</p>}
          </div>
        </Dialog>
      )}
      {sharing && <Sharing keeper={keeper} onClose={() => share(false)} />}
    </main>
  );
}

/** With an engine in the browser, a lost connection is no trouble. What matters then is the engine and its storage. */
function Connection({ here, lost }: { here: boolean; lost: boolean }) {
  const trouble = useTrouble();
  if (trouble && (here || lost)) {
    return (
      <div class="confirming unprinted" role="alert">
        <p>{trouble.text}</p>
        {trouble.retry && <Retry onClick={trouble.retry} />}
      </div>
    );
  }
  if (!lost || here) return null;
  return (
    <p class={playsLocally() ? "help unprinted" : "error unprinted"} role="status">
      {t(playsLocally() ? "sheet.no_network" : "connection.lost")}
    </p>
  );
}

function Standing({ sheet }: { sheet: Sheet }) {
  const { totals, needs, winner } = sheet;
  const sides = sideNames(sheet.names);
  const target = needs !== null && !sheet.rules.deals;
  // The match goes on past its target only on equal totals, or until the leaders win a trick.
  const reached = totals.NS === totals.EW ? "sheet.tied" : "sheet.reached";
  return (
    <div class="standing" aria-live="polite">
      {TEAMS.map((team) => (
        <p key={team} class={sideOf(team, null)} data-team={team}>
          <span class="side-name">{sides[team]}</span>
          <strong>{n(totals[team])}</strong>
          {target && <progress max={Number(sheet.rules.target)} value={totals[team]} aria-hidden="true" />}
          {target && !winner && (
            <span class="help">
              {needs[team]
                ? t("sheet.needs", { points: needs[team] })
                : t(totals[team] < totals[otherTeam(team)] ? "sheet.behind" : reached)}
            </span>
          )}
        </p>
      ))}
      {winner && <h2 class="verdict winner">{t("sheet.winner", { name: sides[winner] })}</h2>}
    </div>
  );
}
