import type { Sent } from "../shared/types";

export type Concours = Sent["HallView"];
export type Round = Sent["HallRound"];
export type Table = Sent["HallTable"];
export type Placing = Concours["standings"][number];
export type TeamView = Sent["TeamView"];
export type Game = Sent["TeamGame"];
