import { useState } from "preact/hooks";
import { t } from "../../i18n";
import { Dialog } from "../../shared/Dialog";
import { Confirmed, Form } from "../../shared/fields";
import { Members } from "../online/AtTheDesk";
import { type Entrant, numbered, useDesk, useWork } from "./context";
import { TeamLinks } from "./Links";
import { NumberField } from "./NumberField";
import { nameInput } from "./PlanFields";

const MOST_TABLES = 256;

export function TeamDialog({ team, onClose }: { team: Entrant; onClose: () => void }) {
  const { concours, change } = useDesk();
  // Only what is edited here is sent, so that a change made on another device meanwhile stands.
  const [name, setName] = useState<string>();
  const [table, setTable] = useState<number | null>();
  const [busy, run] = useWork();
  const save = async () => {
    if (name !== undefined) await change(`/teams/${team.id}/name`, { name });
    if (table !== undefined) await change(`/teams/${team.id}/table`, { table });
    onClose();
  };
  const withdraw = (withdrawn: boolean) =>
    run(() => change(`/teams/${team.id}/withdrawal`, { withdrawn }).then(onClose));
  return (
    <Dialog class="desk-dialog" title={numbered(concours, [team.id])} onClose={onClose}>
      <div class="stack">
        <Form class="stack" onSubmit={() => run(save)}>
          <label>
            <span class="label">{t(concours.plan.melee ? "desk.player_name" : "desk.team_name")}</span>
            <input {...nameInput(name ?? team.name, setName)} name="name" />
          </label>
          {!concours.plan.online && (
            <NumberField
              name="kept"
              label={t("desk.kept")}
              help={t("desk.kept.help")}
              empty={t("desk.none")}
              max={MOST_TABLES}
              value={team.kept_at}
              onChange={setTable}
            />
          )}
          <button type="submit" class="button primary" disabled={busy}>
            {t("desk.save")}
          </button>
        </Form>
        {team.withdrawn ? (
          <button type="button" class="button" onClick={() => withdraw(false)}>
            {t("desk.bring_back")}
          </button>
        ) : (
          <Confirmed
            question={t(concours.plan.melee ? "desk.withdraw.melee" : "desk.withdraw.question")}
            onConfirm={() => withdraw(true)}
          >
            {t("desk.withdraw")}
          </Confirmed>
        )}
        {concours.plan.online && !concours.rounds.length && <Members team={team.id} onRemoved={onClose} />}
        {!team.bot && <TeamLinks team={team.id} />}
      </div>
    </Dialog>
  );
}
