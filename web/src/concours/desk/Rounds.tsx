import { useRef, useState } from "preact/hooks";
import { listOf, n, t } from "../../i18n";
import { Choice, Confirmed } from "../../shared/fields";
import { Icon } from "../../shared/Icon";
import { attempt } from "../../shared/Toasts";
import { useFinder } from "../finder";
import { playingText, useAttendance } from "../online/AtTheDesk";
import type { Round, Table } from "../types";
import { byesOf, groupOf, pointsText } from "../words";
import { AlterDraw } from "./AlterDraw";
import { numbered, SCREENFUL, useDesk, withGroup } from "./context";
import { type Picker, ResultForm } from "./ResultForm";

const URGENCY = { in: 0, out: 1, sent: 1, disputed: 2 };

/** A round's tables and the form for their results. It shows the latest round, unless an earlier one is chosen. */
export function Rounds() {
  const { concours, own } = useDesk();
  const last = concours.rounds.length;
  const [chosen, choose] = useState(last);
  const attendance = useAttendance();
  const picker = useRef<Picker>(null);
  const round = concours.rounds[chosen - 1] as Round;
  const { finder, wanted } = useFinder(concours, SCREENFUL);
  const tables = round.tables.filter((table) => table.sides.flat().some(wanted));
  // In a large room, the tables that need the organiser would be lost among the others.
  if (concours.teams.length > SCREENFUL) tables.sort((one, other) => URGENCY[other.state] - URGENCY[one.state]);
  const byes = byesOf(round).filter(wanted);
  return (
    <>
      {last > 1 && (
        <Choice
          label={t("desk.round_shown")}
          help={chosen < last ? t("desk.earlier_round") : undefined}
          value={chosen}
          values={concours.rounds.map((_, at) => at + 1)}
          name={n}
          onChange={choose}
        />
      )}
      <ResultForm key={round.drawn} number={chosen} round={round} picker={picker} />
      {finder}
      <ol class="desk-tables">
        {tables.map((table) => (
          <li key={table.number}>
            <TableRow
              round={round}
              table={table}
              playing={playingText(table, attendance)}
              onPick={() => picker.current?.pick(table)}
            />
          </li>
        ))}
      </ol>
      {byes.length > 0 && (
        <p>
          <b>{t("desk.sit_out")}</b> {listOf(byes.map((team) => withGroup(numbered(concours, [team]), round, team)))}
        </p>
      )}
      {own.role === "organiser" && chosen === last && !round.tables.some(isBegun) && (
        <DrawTools key={`tools ${round.drawn}`} number={last} round={round} />
      )}
    </>
  );
}

function isBegun(table: Table): boolean {
  return table.state !== "out" && !table.forfeit;
}

interface RowProps {
  round: Round;
  table: Table;
  /** What to say of it while it is in play online. */
  playing: string;
  onPick: () => void;
}

function TableRow({ round, table, playing, onPick }: RowProps) {
  const { concours } = useDesk();
  const group = groupOf(round, table.sides[0][0]);
  return (
    <button type="button" data-table={table.number} data-state={table.state} onClick={onPick}>
      <b class="big-number">{n(table.number)}</b>
      {table.sides.map((side, at) => (
        <span key={at} class="table-side">
          <span>{numbered(concours, side)}</span>
          <b>{table.scores && pointsText(table.scores[at] ?? 0)}</b>
        </span>
      ))}
      <span class="table-state">
        {group && group + t("common.separator")}
        {concours.plan.online && table.state === "out"
          ? playing
          : t(`desk.state.${table.forfeit ? "forfeit" : table.state}`)}
      </span>
    </button>
  );
}

function DrawTools({ number, round }: { number: number; round: Round }) {
  const { change } = useDesk();
  const [altering, setAltering] = useState(false);
  const takeBack = () => attempt(change(`/rounds/${number}/take-back`, { drawn: round.drawn }));
  return (
    <div class="row wrapping">
      <button type="button" class="button" data-do="alter" onClick={() => setAltering(true)}>
        <Icon name="swap" /> {t("desk.alter")}
      </button>
      <Confirmed question={t("desk.take_back.question")} onConfirm={takeBack}>
        {t("desk.take_back")}
      </Confirmed>
      {altering && <AlterDraw number={number} round={round} onClose={() => setAltering(false)} />}
    </div>
  );
}
