import { useState } from "preact/hooks";
import { isolate, t } from "../i18n";
import { Form, ownName } from "../shared/fields";
import { plainWords } from "../shared/plainWords";
import { useValue } from "../shared/store";
import { useEntry } from "./entry";
import { linkTo, myConcours } from "./links";
import type { Concours } from "./types";
import { teamName } from "./words";

/** The way to this browser's teams, and to enter one while entries are open. */
export function Entering({ id, concours }: { id: string; concours: Concours }) {
  const { body, problem, enter } = useEntry(id, concours, () => {
    setName("");
    wantAnother(false);
  });
  const mine = Object.entries(useValue(myConcours)[id]?.teams ?? {});
  const [name, setName] = useState(body?.name ?? "");
  const [another, wantAnother] = useState(false);
  const open = concours.entries_open && !concours.over;
  if (!open && !body && !problem && !mine.length && concours.rounds.length) return null;
  const who = concours.plan.melee ? "player" : "team";
  const typed = plainWords(name).join(" ");
  const taken = !body && typed && concours.teams.some((team) => plainWords(team.name).join(" ") === typed);
  return (
    <section class="paper panel stack entering">
      {mine.map(([team, token]) => (
        <a key={team} class="button primary" href={linkTo(id, "team", token)}>
          {t("concours.my_page", { name: isolate(teamName(concours, Number(team))) })}
        </a>
      ))}
      {body || (open && (another || !mine.length)) ? (
        <Form class="stack" onSubmit={() => enter({ name })}>
          <label class="stack label">
            {t(`concours.enter.name.${who}`)}
            <input {...ownName(name, setName)} name="entry" autocomplete="off" required readOnly={!!body} />
          </label>
          {taken && <p class="verdict">{t("concours.enter.taken")}</p>}
          <button type="submit" class="button primary" disabled={!!body}>
            {t(body ? "concours.sending" : `concours.enter.${who}`)}
          </button>
          {who === "team" && <p class="help">{t("concours.enter.help")}</p>}
        </Form>
      ) : (
        open && (
          <button type="button" class="link" onClick={() => wantAnother(true)}>
            {t(`concours.enter.another.${who}`)}
          </button>
        )
      )}
      {!open && !body && !problem && !mine.length && <p>{t("concours.enter.closed")}</p>}
      {problem && (
        <p class="error" role="alert">
          {problem}
        </p>
      )}
    </section>
  );
}
