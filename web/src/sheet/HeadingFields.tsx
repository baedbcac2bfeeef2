import { t } from "../i18n";
import { SEATS, sideOf, teamOf } from "../shared/seats";
import { setup } from "../shared/setup";
import type { Seat, Team } from "../shared/types";
import { headingWith } from "./rows";
import { Seating } from "./Seating";
import type { Heading } from "./types";
import { TEAMS } from "./words";

interface Props {
  heading: Heading;
  changed: Partial<Heading>;
  onChange: (changed: Partial<Heading>) => void;
}

/** The players' and teams' names, who deals first, and which way the play goes. Every name is optional. */
export function HeadingFields({ heading, changed, onChange }: Props) {
  const names = { ...heading.names, ...changed.names };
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
        onInput={(event) => onChange({ ...changed, names: { ...changed.names, [who]: event.currentTarget.value } })}
      />
    </label>
  );
  return (
    <>
      <p class="help">{t("sheet.names_help")}</p>
      <div class="names">
        {SEATS.map((seat) => field(seat, teamOf(seat), t(`seat.${seat}`)))}
        {TEAMS.map((team) => field(team, team, t("sheet.team", { seats: t(`team.${team}`) })))}
      </div>
      <Seating heading={headingWith(heading, changed)} onChange={(seating) => onChange({ ...changed, ...seating })} />
    </>
  );
}
