// The coach's routes report their progress instead of waiting, so a page polls until it has the answer.
import { useEffect, useState } from "preact/hooks";
import { percent, t } from "../i18n";
import { explain } from "../i18n/words";
import { Failure, request } from "../shared/api";
import { sleep } from "../shared/sleep";
import type { Progress, Step } from "./types";

/** Most answers come within two seconds, so the first polls are the quickest. */
const [QUICK_POLLS, QUICK_POLL_MS, POLL_MS] = [10, 150, 400];
const AFTER_TROUBLE_MS = 3000;
const PATIENCE_MS = 30_000;

export interface Asked<T> extends Progress<T> {
  /** The steps that a review under way has judged so far. */
  steps?: (Step | null)[];
  error: unknown;
  /** Starts asking again after an error has stopped the polling. It is null until then. */
  again: (() => void) | null;
}

function worthRetrying(error: unknown): boolean {
  return error instanceof Failure && error.reason !== "coach_failed" && (error.temporary || error.status === 429);
}

/** Polls one of the coach's routes. It stops at the answer, and starts afresh when the path or body changes. */
export function useCoach<T>(path: string, body?: object, token?: string | null): Asked<T> {
  const [round, setRound] = useState(0);
  const key = JSON.stringify([path, body, round]);
  const fresh: Asked<T> = { state: "working", fraction: 0, answer: null, error: null, again: null };
  const [latest, setLatest] = useState({ key, asked: fresh });
  useEffect(() => {
    let wanted = true;
    let asked = fresh;
    const tell = (changes: Partial<Asked<T>>) => {
      asked = { ...asked, ...changes };
      if (wanted) setLatest({ key, asked });
    };
    (async () => {
      for (let polls = 0; wanted && asked.state !== "done" && !asked.again; polls++) {
        try {
          tell({ ...(await request<Progress<T>>("POST", path, { body, token, patience: PATIENCE_MS })), error: null });
        } catch (error) {
          tell({ error, again: worthRetrying(error) ? null : () => setRound(round + 1) });
        }
        await sleep(asked.error ? AFTER_TROUBLE_MS : polls < QUICK_POLLS ? QUICK_POLL_MS : POLL_MS);
      }
    })();
    return () => {
      wanted = false;
    };
  }, [key]);
  return latest.key === key ? latest.asked : fresh;
}

/** How far the coach has got, or why it has stopped. */
export function Waiting({ asked }: { asked: Asked<unknown> }) {
  const { state, fraction, error, again } = asked;
  if (again) {
    return (
      <div class="waiting">
        <p class="error" role="alert">
          {explain(error)}
        </p>
        {error instanceof Failure && error.status >= 500 && (
          <button type="button" class="button" onClick={again}>
            {t("coach.ask_again")}
          </button>
        )}
      </div>
    );
  }
  const text = error ? explain(error) : t(state === "warming" ? "coach.warming" : "coach.working");
  return (
    <div class="waiting" data-state={state}>
      <p>
        <span role="status">{text}</span> {fraction > 0 && percent(fraction)}
      </p>
      {fraction > 0 ? <progress key="known" aria-label={text} value={fraction} /> : <progress aria-label={text} />}
    </div>
  );
}
