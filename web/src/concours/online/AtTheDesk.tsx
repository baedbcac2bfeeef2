// What the desk has only when its concours is online.
import { useEffect, useState } from "preact/hooks";
import { isolate, listOf, t, tCode } from "../../i18n";
import { nameOf } from "../../i18n/words";
import { randomHex } from "../../shared/api";
import { useFetched } from "../../shared/fetched";
import { Confirmed } from "../../shared/fields";
import { Icon } from "../../shared/Icon";
import { setup } from "../../shared/setup";
import type { Sent } from "../../shared/types";
import { type Entrant, useDesk, useRead, useWork } from "../desk/context";
import { PHONE_MS } from "../following";
import type { Table } from "../types";

export type Attendance = Sent["Attendance"];

/** People come and go without a change of the concours's version, so this is asked for by itself. */
export function useAttendance(): Attendance | null {
  const { id, token, concours } = useDesk();
  const [turn, setTurn] = useState(0);
  const wanted = Boolean(concours.plan.online);
  useEffect(() => {
    const timer = wanted ? setInterval(() => document.hidden || setTurn((last) => last + 1), PHONE_MS) : undefined;
    return () => clearInterval(timer);
  }, [wanted]);
  const moment = [turn, concours.teams.length, concours.rounds.length].join();
  return useFetched<Attendance>(wanted ? `/page/concours/${id}/attendance` : null, moment, token)[0];
}

export function playersText(team: Entrant, { players }: Attendance): string {
  if (team.bot) return t("online.bots_of", { level: tCode("level", team.bot) });
  const names = players[team.id] ?? [];
  if (!names.length) return t("online.nobody_yet");
  return (
    listOf(names.map((name) => nameOf({ name }))) + (team.alone ? t("common.separator") + t("online.enter.alone") : "")
  );
}

export function playingText({ id }: Table, attendance: Attendance | null): string {
  const away = id && attendance?.away[id];
  if (!away) return t("desk.state.out");
  // A team that nobody has joined has its own name in both seats.
  const names = new Set(away.map((name) => (name ? isolate(name) : t("online.a_partner"))));
  return away.length ? t("online.away", { names: listOf([...names]) }) : t("online.playing");
}

export function AddBots() {
  const { change } = useDesk();
  const [busy, run] = useWork();
  const add = (bot: string) => change("/teams", { name: t("online.bots"), key: randomHex(), bot }, "api");
  return (
    <fieldset>
      <legend class="label">{t("online.add_bots")}</legend>
      <div class="row wrapping">
        {setup.levels.map((level) => (
          <button
            key={level}
            type="button"
            class="button"
            data-bot={level}
            disabled={busy}
            onClick={() => run(() => add(level))}
          >
            <Icon name="plus" /> {tCode("level", level)}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

/** Until the first draw, the organiser can take a player out of a team. */
export function Members({ team, onRemoved }: { team: number; onRemoved: () => void }) {
  const { change } = useDesk();
  const [, run] = useWork();
  const [members] = useRead<Sent["TeamMember"][]>(`/teams/${team}/members`, null);
  const remove = (id: string) => run(() => change(`/teams/${team}/members/${id}/removal`, {}).then(onRemoved));
  return (
    <>
      {members?.map(({ id, name }) => (
        <Confirmed key={id} question={t("online.remove.question")} onConfirm={() => remove(id)}>
          {t("online.remove", { name: nameOf({ name }) })}
        </Confirmed>
      ))}
    </>
  );
}
