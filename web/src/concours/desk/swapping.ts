import type { Concours, Round } from "../types";

/** A draw in the organiser's hands: those at each table, first side first, and those who sit out. */
export interface Seating {
  tables: number[][];
  out: number[];
}

/** The round as it would be now. Late entries take the places of teams that have withdrawn, or make up new tables. */
export function seatingNow({ teams, plan }: Pick<Concours, "teams" | "plan">, round: Round): Seating {
  const present = teams.filter((team) => !team.withdrawn).map((team) => team.id);
  const here = (team: number) => present.includes(team);
  const drawn = round.tables.map((table) => table.sides.flat());
  const size = plan.melee ? 4 : 2;
  // In a pool or a knock-out, a place cannot go to just anyone.
  const open = !round.groups.length;
  const out = open ? present.filter((team) => !drawn.some((table) => table.includes(team))) : round.byes.filter(here);
  const tables: number[][] = [];
  for (const table of drawn) {
    const left = table.filter(here);
    if (open) left.push(...out.splice(0, size - left.length));
    if (left.length === size) tables.push(left);
    else out.push(...left);
  }
  while (open && out.length >= size) tables.push(out.splice(0, size));
  return { tables, out };
}

export function swapped({ tables, out }: Seating, one: number, other: number): Seating {
  const swap = (teams: number[]) => teams.map((team) => (team === one ? other : team === other ? one : team));
  return { tables: tables.map(swap), out: swap(out) };
}

export function sidesOf(table: number[]): number[][] {
  return [table.slice(0, table.length / 2), table.slice(table.length / 2)];
}
