// A table's result, as one of its teams sends it and the other answers.
import { useState } from "preact/hooks";
import { isolate, listOf, n, t } from "../i18n";
import { explain } from "../i18n/words";
import { request } from "../shared/api";
import { runErrand } from "../shared/errands";
import { useFetched } from "../shared/fetched";
import { Form } from "../shared/fields";
import { Icon } from "../shared/Icon";
import { attempt } from "../shared/Toasts";
import { rememberSheet } from "../sheet/mySheets";
import type { Sheet } from "../sheet/types";
import { scoreText } from "./Draw";
import { wholeNumber } from "./desk/typed";
import { isDoubt } from "./desk/Warning";
import type { Game } from "./types";

type Report = number[] | "disputed";
type Send = (report: Report, insist?: boolean) => void;

interface Props {
  id: string;
  token: string;
  game: Game;
  refresh: () => Promise<void>;
}

export function Reporting({ id, token, game, refresh }: Props) {
  const path = `/page/concours/${id}/rounds/${game.round}/tables/${game.table}`;
  const { state, reports } = game.at;
  const [sending, setSending] = useState(false);
  const [correcting, correct] = useState(false);
  const [trouble, setTrouble] = useState<{ error: unknown; report: Report }>();
  const send: Send = async (report, insist = false) => {
    setSending(true);
    setTrouble(undefined);
    await runErrand(
      `${path}/report`,
      token,
      { drawn: game.drawn, report, insist },
      { ifRefused: t("concours.report.not_sent") },
    ).then(
      () => correct(false),
      (error) => setTrouble({ error, report }),
    );
    await refresh();
    setSending(false);
  };
  const openSheet = async () => {
    const sheet = await request<string>("POST", `${path}/sheet`, { body: { drawn: game.drawn }, token, retry: true });
    rememberSheet(sheet, token);
    location.assign(`/sheet/${sheet}`);
  };
  if (state === "in") return <Totals game={game} texts={[0, 1].map((side) => scoreText(game.at, side))} />;
  return (
    <fieldset class="stack reporting" disabled={sending} data-state={state}>
      <button
        type="button"
        class={state === "out" ? "button primary" : "button"}
        data-do="sheet"
        onClick={() => attempt(openSheet()).then(refresh)}
      >
        <Icon name="pencil" /> {t("sheet.title")}
      </button>
      {state === "disputed" && (
        <p class="error" role="alert">
          {t("concours.report.disputed")}
        </p>
      )}
      <Reports game={game} send={send} />
      {state === "out" || correcting ? (
        <TotalsForm path={path} game={game} send={send} onType={() => setTrouble(undefined)} />
      ) : (
        reports[game.side] && (
          <button type="button" class="button" data-do="correct" onClick={() => correct(true)}>
            {t("concours.report.other")}
          </button>
        )
      )}
      {sending && <p role="status">{t("concours.sending")}</p>}
      {trouble && (
        <div class="confirming" role="alert">
          <p>{explain(trouble.error)}</p>
          {isDoubt(trouble.error) && (
            <button type="button" class="button" data-do="insist" onClick={() => send(trouble.report, true)}>
              {t("concours.report.insist")}
            </button>
          )}
        </div>
      )}
    </fieldset>
  );
}

/** The reader's own side comes first. */
function sidesOf({ at, side, names }: Game): { side: number; name: string }[] {
  const named = (teams: number[] = []) => listOf(teams.map((team) => isolate(names[team] ?? "")));
  return [side, 1 - side].map((each) => ({ side: each, name: named(at.sides[each]) }));
}

function Totals({ game, texts }: { game: Game; texts: string[] }) {
  return (
    <div class="standing totals-sent">
      {sidesOf(game).map(({ side, name }) => (
        <p key={side} class={side ? "them" : "us"}>
          <span class="side-name">{name}</span>
          <strong>{texts[side]}</strong>
        </p>
      ))}
    </div>
  );
}

/** What each side has sent so far. */
function Reports({ game, send }: { game: Game; send: Send }) {
  const [ours, theirs] = [game.at.reports[game.side], game.at.reports[1 - game.side]];
  return (
    <>
      {Array.isArray(ours) && (
        <>
          <p class="label" role="status">
            {t(theirs ? "concours.report.ours" : "concours.report.waiting")}
          </p>
          <Totals game={game} texts={ours.map(n)} />
        </>
      )}
      {Array.isArray(theirs) && (
        <>
          <p class="label" role="status">
            {t("concours.report.theirs")}
          </p>
          <Totals game={game} texts={theirs.map(n)} />
          <div class="row answers">
            {/* The other side has already been warned of anything unlikely. */}
            <button type="button" class="button primary" data-do="confirm" onClick={() => send(theirs, true)}>
              {t("concours.report.confirm")}
            </button>
            {!ours && (
              <button type="button" class="button" data-do="dispute" onClick={() => send("disputed")}>
                {t("concours.report.dispute")}
              </button>
            )}
          </div>
        </>
      )}
    </>
  );
}

function TotalsForm({ path, game, send, onType }: { path: string; game: Game; send: Send; onType: () => void }) {
  const [sheet] = useFetched<Sheet | null>(`${path}/sheet`);
  const [typed, setTyped] = useState<string[]>();
  const onSheet = sheet?.lines.length ? [n(sheet.totals.NS), n(sheet.totals.EW)] : undefined;
  const texts = typed ?? onSheet ?? ["", ""];
  const totals = texts.flatMap((text) => wholeNumber(text) ?? []);
  const type = (side: number, text: string) => {
    setTyped(texts.map((old, at) => (at === side ? text : old)));
    onType();
  };
  return (
    <Form class="stack totals-form" onSubmit={() => totals.length === 2 && send(totals)}>
      <h3>
        {t("concours.report.title")}
        <span class="help">
          {t(typed || !onSheet ? "concours.report.type" : `concours.report.${sheet?.winner ? "from_sheet" : "so_far"}`)}
        </span>
      </h3>
      <div class="standing">
        {sidesOf(game).map(({ side, name }) => (
          <label key={side} class={side ? "them" : "us"}>
            <span class="side-name">{name}</span>
            <input
              type="text"
              inputMode="numeric"
              autocomplete="off"
              dir="ltr"
              name={side ? "EW" : "NS"}
              value={texts[side]}
              aria-invalid={texts[side] !== "" && wholeNumber(texts[side] ?? "") === null}
              onInput={(event) => type(side, event.currentTarget.value)}
            />
          </label>
        ))}
      </div>
      <button type="submit" class={totals.length === 2 ? "button primary" : "button"} disabled={totals.length < 2}>
        {t("concours.report.send")}
      </button>
    </Form>
  );
}
