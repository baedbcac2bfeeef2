import { t } from "../i18n";
import { clip } from "../i18n/words";
import { Choice } from "../shared/fields";
import { SEATS, sideOf, teamOf } from "../shared/seats";
import { setup } from "../shared/setup";
import type { Seat, Team } from "../shared/types";
import type { Heading } from "./types";
import { TEAMS } from "./words";

interface Props {
  heading: Heading;
  changed: Partial<Heading>;
  onChange: (changed: Partial<Heading>) => void;
}

/** The players' and teams' names, and who deals first. Every name is optional. */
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
      <Choice
        label={t("sheet.first_dealer")}
        value={changed.first_dealer ?? heading.first_dealer}
        values={SEATS}
        name={(seat) => clip(names[seat]?.trim() || t(`seat.${seat}`), 8)}
        onChange={(first_dealer) => onChange({ ...changed, first_dealer })}
      />
    </>
  );
}
