// The tokens that this browser holds for each concours, and the links that carry them.
import { useEffect, useState } from "preact/hooks";
import { Kept } from "../shared/store";

export interface MyConcours {
  name: string;
  visited: number;
  /** The organiser's token, or a steward's. */
  desk?: string;
  /** Tokens by the team's id. A couple may enter a mêlée from one phone. */
  teams?: Record<number, string>;
}

export const myConcours = new Kept<Record<string, MyConcours>>("concours", {});

export function rememberConcours(id: string, learnt: Partial<MyConcours>): void {
  const known = myConcours.get()[id];
  const teams = { ...known?.teams, ...learnt.teams };
  myConcours.update({ [id]: { name: "", ...known, ...learnt, teams, visited: Date.now() } });
}

export function forgetTeam(id: string, token: string): void {
  const known = myConcours.get()[id];
  if (!known?.teams) return;
  const teams = Object.fromEntries(Object.entries(known.teams).filter(([, held]) => held !== token));
  myConcours.update({ [id]: { ...known, teams } });
}

export function linkTo(id: string, page: "desk" | "team", token: string): string {
  return `/concours/${id}/${page}#link=${token}`;
}

/** The token in the address, if any. Store it only once the server has accepted it, or it may replace a good one. */
export function useLinkToken(): string | undefined {
  const read = () => location.hash.match(/^#link=([\w-]+)/)?.[1];
  const [token, setToken] = useState(read);
  useEffect(() => {
    // Opening another link to the same page does not load it again.
    const reread = () => setToken(read);
    addEventListener("hashchange", reread);
    return () => removeEventListener("hashchange", reread);
  }, []);
  return token;
}
