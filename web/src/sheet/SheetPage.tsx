import { useEffect, useMemo, useState } from "preact/hooks";
import { isolate, language, n, t } from "../i18n";
import { refusal } from "../i18n/words";
import { rulesAddress } from "../learn/address";
import { rulesName } from "../rules/words";
import { Dialog } from "../shared/Dialog";
import { download } from "../shared/download";
import { Choice } from "../shared/fields";
import { Icon, IconButton } from "../shared/Icon";
import { OnlyHere } from "../shared/LinkField";
import { useLeaving } from "../shared/leaving";
import { NoticePage, PageHeader } from "../shared/PageHeader";
import { LanguageChoice } from "../shared/Preferences";
import { SharedLink } from "../shared/QrCode";
import { seatAfter, sideOf } from "../shared/seats";
import { useValue } from "../shared/store";
import { attempt } from "../shared/Toasts";
import { SideNames, Working } from "../table/results/Working";
import { csvOf } from "./csv";
import { type Editing, EntryDialog } from "./EntryDialog";
import { HeadingForm } from "./HeadingForm";
import { Keeper, mySheets } from "./keeper";
import { Lines } from "./Lines";
import { openSheet } from "./NewSheet";
import type { Line, Sheet } from "./types";
import { Unsent } from "./Unsent";
import { dealerName, entryText, sideNames, TEAMS } from "./words";

const DOUBLE_TAP_MS = 700;

interface Props {
  keeper: Keeper;
  sheet: Sheet;
}

export function SheetPage({ id }: { id: string }) {
  const keeper = useMemo(() => new Keeper(id), [id]);
  const sheet = useValue(keeper.sheet);
  const status = useValue(keeper.status);
  if (status === "missing") return <NoticePage text={refusal("no_such_sheet", {})} />;
  if (!sheet) return <NoticePage text={t(status === "lost" ? "connection.lost" : "connection.opening")} />;
  return (
    <SideNames.Provider value={sideNames(sheet.names)}>
      <OpenSheet keeper={keeper} sheet={sheet} lost={status === "lost"} />
    </SideNames.Provider>
  );
}

function OpenSheet({ keeper, sheet, lost }: Props & { lost: boolean }) {
  useValue(keeper.outbox);
  useValue(mySheets);
  const [editing, edit] = useState<Editing | null>(null);
  const [reading, read] = useState<Line | null>(null);
  const [dialog, open] = useState<"share" | "names" | null>(null);
  const openLine = (line: Line) =>
    keeper.token
      ? edit({ deal: line.result.deal, entry: line.entry, place: { seen: sheet.version, line: line.id } })
      : read(line);
  const date = new Date(1000 * sheet.opened);
  const terms = t("sheet.rules", { rules: rulesName(sheet.rules), target: Number(sheet.rules.target) });
  return (
    <main class="scoring" data-version={sheet.version}>
      <PageHeader title={t("sheet.title")}>
        <a class="icon-button" href={rulesAddress(sheet.rules)} aria-label={t("guide.title")} title={t("guide.title")}>
          <Icon name="book" />
        </a>
        <IconButton icon="share" label={t("sheet.share")} onClick={() => open("share")} />
      </PageHeader>
      <section class="paper panel stack">
        <Standing sheet={sheet} />
        {lost && (
          <p class="error" role="status">
            {t("connection.lost")}
          </p>
        )}
        <NextDeal keeper={keeper} sheet={sheet} onEdit={edit} />
        <Unsent keeper={keeper} sheet={sheet} onEdit={edit} />
      </section>
      <section class="paper panel stack">
        <Lines sheet={sheet} onOpen={openLine} />
        {sheet.lines.some(({ totals }) => !totals) && <p class="verdict">{t("sheet.surplus")}</p>}
        {sheet.lines.length > 0 && (
          <p class="help unprinted">{t(keeper.token ? "sheet.tap_to_correct" : "sheet.following")}</p>
        )}
        <p class="help">{terms + t("common.separator") + date.toLocaleDateString(language(), { dateStyle: "long" })}</p>
        <div class="row wrapping unprinted spread-out">
          {keeper.token && (
            <button type="button" class="button" data-do="names" onClick={() => open("names")}>
              {t("sheet.names")}
            </button>
          )}
          <button
            type="button"
            class="button"
            data-do="csv"
            onClick={() => download(`coinche-${date.toLocaleDateString("sv")}.csv`, csvOf(sheet))}
          >
            <Icon name="download" /> {t("sheet.csv")}
          </button>
          <button type="button" class="button" onClick={() => print()}>
            <Icon name="print" /> {t("common.print")}
          </button>
        </div>
      </section>
      {editing && <EntryDialog keeper={keeper} sheet={sheet} editing={editing} onClose={() => edit(null)} />}
      {reading && (
        <Dialog title={t("result.deal", { number: reading.result.deal })} onClose={() => read(null)}>
          <div class="stack entry">
            <p>{entryText(reading.entry, sheet.names)}</p>
            <Working result={reading.result} totals={reading.totals ?? undefined} />
          </div>
        </Dialog>
      )}
      {dialog === "share" && <Sharing keeper={keeper} onClose={() => open(null)} />}
      {dialog === "names" && (
        <Dialog title={t("sheet.names")} onClose={() => open(null)}>
          <div class="stack">
            <HeadingForm
              heading={sheet}
              action={t("sheet.save")}
              onSubmit={async (heading) => (await attempt(keeper.saveHeading(heading))) && open(null)}
            />
            <LanguageChoice />
          </div>
        </Dialog>
      )}
    </main>
  );
}

function Standing({ sheet }: { sheet: Sheet }) {
  const { totals, needs, winner } = sheet;
  const sides = sideNames(sheet.names);
  return (
    <div class="standing" aria-live="polite">
      {TEAMS.map((team) => (
        <p key={team} class={sideOf(team, null)} data-team={team}>
          <span class="side-name">{sides[team]}</span>
          <strong>{n(totals[team])}</strong>
          <progress max={Number(sheet.rules.target)} value={totals[team]} aria-hidden="true" />
          {!winner && (
            <span class="help">{needs[team] ? t("sheet.needs", { points: needs[team] }) : t("sheet.tied")}</span>
          )}
        </p>
      ))}
      {winner && <h2 class="verdict winner">{t("sheet.winner", { name: sides[winner] })}</h2>}
    </div>
  );
}

function NextDeal({ keeper, sheet, onEdit }: Props & { onEdit: (editing: Editing) => void }) {
  const [justPassed, setJustPassed] = useState(false);
  const [opening, leave] = useLeaving();
  useEffect(() => {
    const timer = justPassed ? setTimeout(() => setJustPassed(false), DOUBLE_TAP_MS) : undefined;
    return () => clearTimeout(timer);
  }, [justPassed]);
  if (sheet.winner) {
    const again = () => leave(openSheet({ names: sheet.names, first_dealer: sheet.dealer }, sheet.rules));
    return keeper.token ? (
      <button type="button" class="button unprinted" data-do="rematch" disabled={opening} onClick={again}>
        {t("sheet.again")}
      </button>
    ) : null;
  }
  const place = keeper.nextPlace();
  const deal = sheet.lines.length + (place.ahead ?? 0) + 1;
  const dealer = dealerName(sheet.names, seatAfter(sheet.dealer, place.ahead ?? 0));
  const passOut = () => {
    setJustPassed(true);
    keeper.submit(place, {});
  };
  return (
    <div class="next-deal unprinted">
      <h2>{t("sheet.next", { number: deal, name: isolate(dealer) })}</h2>
      {keeper.token && (
        <>
          {TEAMS.map((takers) => (
            <button
              key={takers}
              type="button"
              class={`button take ${sideOf(takers, null)}`}
              data-takers={takers}
              onClick={() => onEdit({ deal, entry: { takers }, place })}
            >
              <span>{t("sheet.taken_by", { name: sideNames(sheet.names)[takers] })}</span>
            </button>
          ))}
          <button type="button" class="button" data-do="pass" disabled={justPassed} onClick={passOut}>
            {t("result.passed_out")}
          </button>
        </>
      )}
    </div>
  );
}

function Sharing({ keeper, onClose }: { keeper: Keeper; onClose: () => void }) {
  const [right, setRight] = useState<"follow" | "write">("follow");
  return (
    <Dialog title={t("sheet.share")} onClose={onClose}>
      <div class="stack">
        <OnlyHere />
        {keeper.token && (
          <Choice
            label={t("invite.link")}
            value={right}
            values={["follow", "write"] as const}
            name={(each) => t(`sheet.${each}`)}
            onChange={setRight}
          />
        )}
        <p>{t(`sheet.${right}.help`)}</p>
        <SharedLink path={`/sheet/${keeper.id}${right === "write" ? `#write=${keeper.token}` : ""}`} />
      </div>
    </Dialog>
  );
}
