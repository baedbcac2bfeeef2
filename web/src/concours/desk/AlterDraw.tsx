import { useState } from "preact/hooks";
import { n, t } from "../../i18n";
import { explain } from "../../i18n/words";
import { Dialog } from "../../shared/Dialog";
import type { Round } from "../types";
import { numbered, useDesk, useWork, withGroup } from "./context";
import { seatingNow, sidesOf, swapped } from "./swapping";
import { isDoubt, Warning } from "./Warning";

export function AlterDraw({ number, round, onClose }: { number: number; round: Round; onClose: () => void }) {
  const { concours, change } = useDesk();
  const [seating, setSeating] = useState(() => seatingNow(concours, round));
  const [held, hold] = useState<number | null>(null);
  const [doubt, setDoubt] = useState<unknown>(null);
  const [busy, run] = useWork();
  const tap = (team: number) => {
    if (held) setSeating(swapped(seating, held, team));
    hold(held ? null : team);
    setDoubt(null);
  };
  const save = (insist: boolean) =>
    run(() =>
      change(`/rounds/${number}/draw`, { drawn: round.drawn, tables: seating.tables.map(sidesOf), insist }).then(
        onClose,
        (error) => (isDoubt(error) ? setDoubt(error) : Promise.reject(error)),
      ),
    );
  const seat = (team: number) => (
    <button
      key={team}
      type="button"
      class="button"
      data-team={team}
      aria-pressed={team === held}
      onClick={() => tap(team)}
    >
      {withGroup(numbered(concours, [team]), round, team)}
    </button>
  );
  const footer = doubt ? (
    <Warning text={explain(doubt)} yes={t("desk.insist")} goOn={() => save(true)} onCorrect={() => setDoubt(null)} />
  ) : (
    <div class="stack">
      <button type="button" class="button primary" disabled={busy} onClick={() => save(false)}>
        {t("desk.save")}
      </button>
    </div>
  );
  return (
    <Dialog class="desk-dialog" title={t("desk.alter")} footer={footer} onClose={onClose}>
      <p class="help">{t(round.groups.length ? "desk.alter.groups" : "desk.alter.help")}</p>
      <ol class="exchange">
        {seating.tables.map((table, at) => (
          <li key={at}>
            <b>{n(round.tables[at]?.number ?? at + 1)}</b>
            {sidesOf(table).map((side, place) => (
              <div key={place}>{side.map(seat)}</div>
            ))}
          </li>
        ))}
      </ol>
      {seating.out.length > 0 && (
        <div class="row wrapping exchange">
          <b>{t("desk.sit_out")}</b>
          {seating.out.map(seat)}
        </div>
      )}
    </Dialog>
  );
}
