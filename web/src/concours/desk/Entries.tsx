import { useState } from "preact/hooks";
import { n, t } from "../../i18n";
import { randomHex } from "../../shared/api";
import { Form, Switch } from "../../shared/fields";
import { Icon } from "../../shared/Icon";
import { OnlyHere, reachableOrigin } from "../../shared/LinkField";
import { SharedLink } from "../../shared/QrCode";
import { attempt } from "../../shared/Toasts";
import { useFinder } from "../finder";
import { ListDialog } from "../lists/ListDialog";
import { AddBots, playersText, useAttendance } from "../online/AtTheDesk";
import type { Concours } from "../types";
import { type Entrant, SCREENFUL, useDesk } from "./context";
import { nameInput } from "./PlanFields";
import { TeamDialog } from "./TeamDialog";

export function Entries() {
  const { id, concours, change } = useDesk();
  const attendance = useAttendance();
  const [opened, open] = useState<number | null>(null);
  const { finder, wanted } = useFinder(concours, SCREENFUL);
  const team = concours.teams.find((each) => each.id === opened);
  return (
    <div class={concours.plan.online ? "desk-columns link-first" : "desk-columns"}>
      <div class="stack">
        {!concours.over && <EntryForm />}
        {!concours.over && <ListImport />}
        {!concours.over && concours.plan.online && <AddBots />}
        {finder}
        <ul class="listing entrants">
          {concours.teams
            .filter((each) => !each.joined && wanted(each.id))
            .reverse()
            .map((each) => (
              <EntrantRow
                key={each.id}
                team={each}
                players={attendance && playersText(each, attendance)}
                onOpen={() => open(each.id)}
              />
            ))}
        </ul>
      </div>
      {!concours.over && (
        <div class="stack">
          <Switch
            label={t(concours.plan.online ? "online.entries_open" : "desk.entries_open")}
            help={t(concours.plan.online ? "online.entries_open.help" : "desk.entries_open.help")}
            on={concours.entries_open}
            onChange={(on) => attempt(change("/entries", { open: on }))}
          />
          {concours.entries_open && <OnlyHere />}
          {concours.entries_open && <SharedLink path={`/concours/${id}`} />}
          {concours.entries_open && reachableOrigin()?.startsWith("http:") && (
            <p class="help">{t("desk.same_network")}</p>
          )}
        </div>
      )}
      {team && <TeamDialog team={team} onClose={() => open(null)} />}
    </div>
  );
}

/** The field is free for the next name at once. Names go to the server in the order in which they were typed. */
function EntryForm() {
  const { concours, change } = useDesk();
  const [name, setName] = useState("");
  const [waiting, setWaiting] = useState(0);
  const enter = async () => {
    if (!name.trim()) return;
    setName("");
    setWaiting((count) => count + 1);
    if (!(await attempt(change("/teams", { name, key: randomHex() }, "api")))) setName((typed) => typed || name);
    setWaiting((count) => count - 1);
  };
  return (
    <Form class="stack" onSubmit={enter}>
      <div class="row entry-line">
        <label>
          <span class="label">{t(concours.plan.melee ? "desk.player_name" : "desk.team_name")}</span>
          <input {...nameInput(name, setName)} name="team" />
        </label>
        <button type="submit" class="button">
          {t("desk.enter")}
        </button>
      </div>
      <p class="help" role="status">
        {t(waiting ? "desk.sending" : entryHelp(concours))}
      </p>
    </Form>
  );
}

function entryHelp({ rounds }: Concours) {
  const last = rounds.at(-1);
  if (!last) return "desk.enter.help";
  return last.knockout ? "desk.late.finals" : last.groups.length ? "desk.late.groups" : "desk.late";
}

function ListImport() {
  const { id, token, concours, change } = useDesk();
  const [importing, setImporting] = useState(false);
  return (
    <>
      <button type="button" class="button" data-do="import-list" onClick={() => setImporting(true)}>
        <Icon name="upload" /> {t("list.title")}
      </button>
      {importing && (
        <ListDialog
          id={id}
          token={token}
          melee={Boolean(concours.plan.melee)}
          enter={(body) => change("/list", body)}
          onClose={() => setImporting(false)}
        />
      )}
    </>
  );
}

function EntrantRow({ team, players, onOpen }: { team: Entrant; players: string | null; onOpen: () => void }) {
  return (
    <li data-team={team.id}>
      <b class="big-number">{n(team.id)}</b>
      <p>
        <bdi>{team.name}</bdi> {team.withdrawn && <span class="badge">{t("concours.withdrawn")}</span>}{" "}
        {team.kept_at && <span class="badge">{t("desk.at_table", { table: team.kept_at })}</span>}
        {players && <span class="help">{players}</span>}
      </p>
      <button type="button" class="button" onClick={onOpen}>
        {t("desk.edit")} <span class="unseen">{team.name}</span>
      </button>
    </li>
  );
}
