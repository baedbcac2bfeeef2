import { useState } from "preact/hooks";
import { t } from "../i18n";
import { plainWords } from "../shared/plainWords";
import type { Concours } from "./types";

export type Wanted = (team: number) => boolean;

/** Up to so many teams are taken in at a glance. */
const FEW_TEAMS = 8;

/** A field in which to look for a team, if there are more than a few, and which teams it finds. */
export function useFinder(concours: Concours, few = FEW_TEAMS) {
  const [typed, setTyped] = useState("");
  const found = findTeams(concours, typed);
  const wanted: Wanted = (team) => found.has(team);
  const finder = concours.teams.length > few && (
    <>
      <input
        type="search"
        dir="auto"
        value={typed}
        placeholder={t("concours.find")}
        aria-label={t("concours.find")}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      {typed && !found.size && <p role="status">{t("concours.not_found")}</p>}
    </>
  );
  return { finder, wanted };
}

/** The teams whose name has every word typed, or whose number it is. */
function findTeams({ teams }: Concours, typed: string): Set<number> {
  const words = plainWords(typed);
  const found = teams.filter(({ id, name }) => {
    const plain = plainWords(name).join(" ");
    return words.every((word) => plain.includes(word)) || words.join() === String(id);
  });
  return new Set(found.map(({ id }) => id));
}
