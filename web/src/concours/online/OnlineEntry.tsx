import { useState } from "preact/hooks";
import { isolate, t } from "../../i18n";
import { Choice, Form, ownName } from "../../shared/fields";
import { settings } from "../../shared/settings";
import { useEntry } from "../entry";
import type { Concours } from "../types";
import { OwnName } from "./naming";
import { CalendarLink, NextDraw, NextWeek } from "./Schedule";
import { useCallToSeat } from "./seat";

/** When it starts, and the way in. A player who has entered is called to their seat from here too. */
export function OnlineEntry({ id, concours }: { id: string; concours: Concours }) {
  const { view: own, answered } = useCallToSeat(id);
  const { over, rounds, draw_at, next_week, plan } = concours;
  const open = concours.entries_open && !over;
  return (
    <section class="paper panel stack entering">
      {!over && <NextDraw at={draw_at} first={!rounds.length} />}
      {next_week && <NextWeek address={`/concours/${next_week}`} />}
      {own && (
        <a class={over ? "button" : "button primary"} href={`/concours/${id}/team`}>
          {t("concours.my_page", { name: isolate(own.team.name) })}
        </a>
      )}
      {open && <EntryForm id={id} concours={concours} wanted={answered && !own} />}
      {!open && !over && answered && !own && <p>{t("concours.enter.closed")}</p>}
      {!rounds.length && plan.online?.starts_at && <CalendarLink id={id} />}
      {plan.online?.duplicate && rounds.length > 0 && <DealsLink id={id} class="button" />}
    </section>
  );
}

export function DealsLink(props: { id: string; class: string }) {
  return (
    <a class={props.class} href={`/concours/${props.id}/deals`} data-go="deals">
      {t("online.deals")}
    </a>
  );
}

/** It is there even when not `wanted`, to finish an entry whose answer was lost. */
function EntryForm({ id, concours, wanted }: { id: string; concours: Concours; wanted: boolean }) {
  const { body, problem, enter } = useEntry(id, concours);
  const [player, setPlayer] = useState(settings.get().name);
  const [team, setTeam] = useState("");
  const [paired, setPaired] = useState(!concours.plan.melee);
  if (!wanted && !body) return null;
  return (
    <Form class="stack" onSubmit={() => enter({ name: paired ? team : player, alone: !paired }, player)}>
      <OwnName name={player} onType={setPlayer} />
      {!concours.plan.melee && (
        <Choice
          label={t("online.enter.how")}
          help={t(paired ? "online.enter.pair.help" : "online.enter.alone.help")}
          value={paired}
          values={[true, false]}
          name={(pair) => t(pair ? "online.enter.pair" : "online.enter.alone")}
          onChange={setPaired}
        />
      )}
      {paired && (
        <label class="stack label">
          {t("concours.enter.name.team")}
          <input {...ownName(team, setTeam)} name="entry" autocomplete="off" required />
        </label>
      )}
      <button type="submit" class="button primary" disabled={!!body}>
        {t(body ? "concours.sending" : paired ? "concours.enter.team" : "concours.enter.player")}
      </button>
      {problem && (
        <p class="error" role="alert">
          {problem}
        </p>
      )}
    </Form>
  );
}
