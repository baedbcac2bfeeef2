import { useEffect, useMemo, useState } from "preact/hooks";
import { isolate, t } from "../i18n";
import { explain } from "../i18n/words";
import { insist, randomHex } from "../shared/api";
import { sayDelayed } from "../shared/errands";
import { Form, ownName } from "../shared/fields";
import { plainWords } from "../shared/plainWords";
import { Kept, useValue } from "../shared/store";
import type { Sent } from "../shared/types";
import { linkTo, myConcours, rememberConcours } from "./links";
import type { Concours } from "./types";
import { teamName } from "./words";

/** The entry that was asked for, until the server has answered. Its key gets the same team again. */
type Asked = Kept<{ body?: { name: string; key: string } }>;

async function finishEntering(id: string, concours: Concours, asked: Asked, repeated: boolean): Promise<void> {
  const { body } = asked.get();
  try {
    const extras = { body, repeated, wanted: () => true, onLongDelay: sayDelayed };
    const { team, token } = await insist<Sent["EnteredTeam"]>("POST", `/api/concours/${id}/teams`, extras);
    rememberConcours(id, { name: concours.name, teams: { [team]: token } });
    location.assign(linkTo(id, "team", token));
  } finally {
    asked.set({});
  }
}

/** The way to this browser's teams, and to enter one while entries are open. */
export function Entering({ id, concours }: { id: string; concours: Concours }) {
  const asked: Asked = useMemo(() => new Kept(`entering.${id}`, {}), [id]);
  const { body } = useValue(asked);
  const mine = Object.entries(useValue(myConcours)[id]?.teams ?? {});
  const [name, setName] = useState(body?.name ?? "");
  const [another, wantAnother] = useState(false);
  const [problem, setProblem] = useState("");
  const finish = (repeated: boolean) =>
    finishEntering(id, concours, asked, repeated).then(
      () => {
        setName("");
        wantAnother(false);
      },
      (error) => setProblem(explain(error)),
    );
  useEffect(() => {
    if (body) finish(true);
  }, []);
  const enter = () => {
    if (asked.get().body) return;
    setProblem("");
    asked.set({ body: { name, key: randomHex() } });
    finish(false);
  };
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
        <Form class="stack" onSubmit={enter}>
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
