import { useEffect, useMemo, useState } from "preact/hooks";
import { explain } from "../i18n/words";
import { insist, randomHex } from "../shared/api";
import { sayDelayed } from "../shared/errands";
import { Kept, useValue } from "../shared/store";
import type { Sent } from "../shared/types";
import { linkTo, rememberConcours } from "./links";
import { becomeNamed } from "./online/naming";
import type { Concours } from "./types";

interface Entry {
  name: string;
  alone?: boolean;
}

/** The entry that was asked for, until the server has answered. Its key gets the same team again. */
type Asked = Kept<{ body?: Entry & { key: string }; player?: string }>;

async function finishEntering(id: string, concours: Concours, asked: Asked, repeated: boolean): Promise<void> {
  const { body, player } = asked.get();
  try {
    if (player) await becomeNamed(player);
    const extras = { body, repeated, wanted: () => true, onLongDelay: sayDelayed };
    const path = `/${player ? "page" : "api"}/concours/${id}/teams`;
    const { team, token } = await insist<Sent["EnteredTeam"]>("POST", path, extras);
    rememberConcours(id, { name: concours.name, teams: { [team]: token } });
    location.assign(linkTo(id, "team", token));
  } finally {
    asked.set({});
  }
}

/** Enters a team and goes to its page, across a reload too. Online, this browser's player is in it, named `player`. */
export function useEntry(id: string, concours: Concours, onEntered?: () => void) {
  const asked: Asked = useMemo(() => new Kept(`entering.${id}`, {}), [id]);
  const { body } = useValue(asked);
  const [problem, setProblem] = useState("");
  const finish = (repeated: boolean) =>
    finishEntering(id, concours, asked, repeated).then(onEntered, (error) => setProblem(explain(error)));
  useEffect(() => {
    if (body) finish(true);
  }, []);
  const enter = (entry: Entry, player?: string) => {
    if (asked.get().body) return;
    setProblem("");
    asked.set({ body: { ...entry, key: randomHex() }, player });
    finish(false);
  };
  return { body, problem, enter };
}
