import { useState } from "preact/hooks";
import { t } from "../i18n";
import { clip } from "../i18n/words";
import { Choice, Form } from "../shared/fields";
import { SEATS, sideOf, teamOf } from "../shared/seats";
import { setup } from "../shared/setup";
import type { Seat, Team } from "../shared/types";
import type { Heading } from "./types";
import { TEAMS } from "./words";

/** The form for the players' and teams' names, and for who deals first. Every name is optional. */
export function HeadingForm(props: {
  heading: Heading;
  action: string;
  busy?: boolean;
  onSubmit: (h: Heading) => void;
}) {
  const [names, setNames] = useState(props.heading.names);
  const [dealer, setDealer] = useState(props.heading.first_dealer);
  const field = (who: Seat | Team, team: Team, label: string) => (
    <label key={who} class={sideOf(team, null)}>
      {label}
      <input
        type="text"
        dir="auto"
        name={who}
        autoComplete="off"
        maxLength={setup.name_characters}
        value={names[who] ?? ""}
        onInput={(event) => setNames({ ...names, [who]: event.currentTarget.value })}
      />
    </label>
  );
  return (
    <Form class="stack" onSubmit={() => props.onSubmit({ names, first_dealer: dealer })}>
      <p class="help">{t("sheet.names_help")}</p>
      <div class="names">
        {SEATS.map((seat) => field(seat, teamOf(seat), t(`seat.${seat}`)))}
        {TEAMS.map((team) => field(team, team, t("sheet.team", { seats: t(`team.${team}`) })))}
      </div>
      <Choice
        label={t("sheet.first_dealer")}
        value={dealer}
        values={SEATS}
        name={(seat) => clip(names[seat]?.trim() || t(`seat.${seat}`), 8)}
        onChange={setDealer}
      />
      <button type="submit" class="button primary" disabled={props.busy}>
        {props.action}
      </button>
    </Form>
  );
}
