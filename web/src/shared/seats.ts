import type { Seat, Team, Trick } from "./types";

export const SEATS: readonly Seat[] = ["S", "E", "N", "W"];

export function seatAfter(seat: Seat, steps = 1): Seat {
  return SEATS[(SEATS.indexOf(seat) + steps) % 4] as Seat;
}

export function roundFrom(first: Seat): Seat[] {
  return SEATS.map((_, steps) => seatAfter(first, steps));
}

export function teamOf(seat: Seat): Team {
  return seat === "N" || seat === "S" ? "NS" : "EW";
}

/** The two teams, with the viewer's own first. A spectator is treated as sitting South. */
export function teamsFor(viewer: Seat | null): [Team, Team] {
  return viewer && teamOf(viewer) === "EW" ? ["EW", "NS"] : ["NS", "EW"];
}

/** The CSS class that gives a team its colour. */
export function sideOf(team: Team, viewer: Seat | null): "us" | "them" {
  return team === teamsFor(viewer)[0] ? "us" : "them";
}

export function playsOf(trick: Trick): { seat: Seat; card: string }[] {
  return trick.cards.map((card, steps) => ({ seat: seatAfter(trick.leader, steps), card }));
}
