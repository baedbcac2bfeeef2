import { useState } from "preact/hooks";
import { t } from "../i18n";
import { Choice, Switch } from "../shared/fields";
import type { TableSettings } from "../shared/types";
import { hasCompany, useTable } from "../table/context";

const CLOCKS = [null, 15, 30, 60];

function clockName(clock: number | null): string {
  return clock === null ? t("options.no_clock") : t("table.seconds", { seconds: clock });
}

/** The host's controls for the table's settings, such as the clock. The rules of the game are not among them. */
export function TableOptions() {
  const { view, session } = useTable();
  const change = (changes: Partial<TableSettings>) => session.ask("settings", changes);
  // Alone with bots, a setting that concerns other people is shown only if it is on, so that it can be turned off. That
  // is judged as the menu opens, so that no control vanishes under the finger.
  const [atFirst] = useState(view.settings);
  const alone = view.phase !== "lobby" && !hasCompany(view) && Object.values(view.seats).every(Boolean);
  const shows = (name: keyof TableSettings) => !alone || name === "hints" || Boolean(atFirst[name]);
  return (
    <>
      {shows("clock") && (
        <Choice
          label={t("options.clock")}
          help={t("options.clock.help")}
          value={view.settings.clock}
          values={[...new Set([...CLOCKS, view.settings.clock])]}
          name={clockName}
          onChange={(clock) => change({ clock })}
        />
      )}
      {(["hints", "quiet", "listed"] as const).filter(shows).map((name) => (
        <Switch
          key={name}
          label={t(`options.${name}`)}
          help={t(alone && name === "hints" ? "options.hints.alone" : `options.${name}.help`)}
          on={view.settings[name]}
          onChange={(on) => change({ [name]: on })}
        />
      ))}
    </>
  );
}

/** The table's settings, in sentences for a guest. */
export function TableTerms() {
  const { view } = useTable();
  const { clock, hints, quiet } = view.settings;
  // By default hints stop when a second person sits, so they are not promised to a guest who has yet to sit.
  const terms = [
    clock !== null && t("options.clock_is", { seconds: clock }),
    hints && view.seat && t("options.hints_on"),
    quiet && t("chat.silenced"),
  ];
  return terms.some(Boolean) ? <p class="verdict">{terms.filter(Boolean).join(" ")}</p> : null;
}
