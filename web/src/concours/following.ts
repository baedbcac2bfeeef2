// Following a concours. A page asks whether the version has changed, which costs the server one indexed read.

import { useEffect, useMemo } from "preact/hooks";
import { t } from "../i18n";
import { explain } from "../i18n/words";
import { me } from "../players/me";
import { Failure, send } from "../shared/api";
import { Store, useValue } from "../shared/store";
import type { Concours, TeamView } from "./types";

/** How often a phone asks. A thousand of them then make 200 requests a second, if all are in view. */
export const PHONE_MS = 5000;
/** How often a player asks who waits for an online round, since their turn's clock may start with it. */
const WAITING_MS = 2000;
/** The `Date` header is in whole seconds and may be a second old, so a smaller difference says nothing. */
const CLOCK_NOISE_MS = 3000;

let serverAhead = 0;

/** The server's time in seconds. A laptop with no internet may disagree with the phones by minutes. */
export function serverNow(): number {
  return (Date.now() + serverAhead) / 1000;
}

function noteTime(answer: Response): void {
  const ahead = Date.parse(answer.headers.get("Date") ?? "") + 1000 - Date.now();
  if (Math.abs(ahead - serverAhead) > CLOCK_NOISE_MS) serverAhead = ahead;
}

interface Heard<T> {
  /** The last that the server sent. It stays while the connection is lost, and goes if the server refuses. */
  view: T | null;
  lost: boolean;
  /** Whether the server has answered, if only to say that there is no view. */
  answered: boolean;
  /** Why the server will not show it, such as a withdrawn link. Nothing more is asked after that. */
  refused?: Failure;
}

export interface Followed<T> extends Heard<T> {
  /** What to say while there is no view. */
  notice: string;
  /** Asks at once, as after a change made on this page. It never fails. */
  refresh: () => Promise<void>;
}

class Follower<T extends { version: number }> extends Store<Heard<T>> {
  private asking = Promise.resolve();

  constructor(
    private path: string | null,
    private token?: string,
  ) {
    super({ view: null, lost: false, answered: !path });
  }

  /** Requests go one at a time, so the last answer is the truth even if a restored backup has lowered the version. */
  refresh = (): Promise<void> => {
    this.asking = this.asking.then(() => this.ask());
    return this.asking;
  };

  /** Asks until the returned function is called, and while the page is hidden only if `always`. */
  follow(everyMs: number, always: boolean): () => void {
    let busy = false;
    const look = async () => {
      const { answered, refused } = this.get();
      if (refused || (document.hidden && answered && !always)) return;
      busy = true;
      await this.refresh();
      busy = false;
    };
    const timer = setInterval(() => busy || look(), everyMs);
    document.addEventListener("visibilitychange", look);
    look();
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", look);
    };
  }

  private async ask(): Promise<void> {
    const { view, lost, answered } = this.get();
    if (!this.path) return;
    try {
      const answer = await send("GET", `${this.path}?seen=${view?.version ?? 0}`, { token: this.token });
      noteTime(answer);
      const changed: T | null = await answer.json();
      if (changed || lost || !answered) this.set({ view: changed ?? view, lost: false, answered: true });
    } catch (error) {
      const final = error instanceof Failure && error.reason && [401, 403, 404].includes(error.status);
      this.set(final ? { view: null, lost: false, answered: true, refused: error } : { view, lost: true, answered });
    }
  }
}

/** Follows a route that takes `seen`, and answers null while its version is still that. With no path, nothing is asked. */
export function useFollowed<T extends { version: number }>(
  path: string | null,
  everyMs: number,
  token?: string,
  isUrgent?: (view: T) => boolean,
): Followed<T> {
  const follower = useMemo(() => new Follower<T>(path, token), [path, token]);
  const heard = useValue(follower);
  const urgent = Boolean(heard.view && isUrgent?.(heard.view));
  useEffect(() => follower.follow(urgent ? WAITING_MS : everyMs, urgent), [follower, everyMs, urgent]);
  const notice = heard.refused ? explain(heard.refused) : t(heard.lost ? "connection.lost" : "connection.opening");
  return { ...heard, notice, refresh: follower.refresh };
}

/** With a token, it is refused once that link is withdrawn. */
export function useConcours(id: string, everyMs = PHONE_MS, token?: string): Followed<Concours> {
  return useFollowed<Concours>(`/page/concours/${id}`, everyMs, token);
}

/** The team that this browser's player is in, online. Its view is null if there is none. */
export function useOwnTeam(id: string, wanted = true): Followed<TeamView> {
  const path = useValue(me) && wanted ? `/page/me/concours/${id}` : null;
  return useFollowed<TeamView>(path, PHONE_MS, undefined, ({ over }) => !over);
}

export function useTeam(id: string, token: string): Followed<TeamView> {
  return useFollowed<TeamView>(`/page/concours/${id}/team`, PHONE_MS, token);
}
