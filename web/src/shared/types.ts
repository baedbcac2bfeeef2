// Our names for what the server sends. A page only draws these values: it works out no rule and no score.
// The types themselves are generated from the server's routes, by `python3 run.py lint`.
import type { components } from "../../generated/server";

export type Sent = components["schemas"];

export type Seat = Sent["Seat"];
export type Team = Sent["Team"];
export type Suit = "S" | "H" | "D" | "C";
export type Strain = Suit | "NT" | "AT";
export type Params = Sent["Coded"]["params"];

export type View = Sent["PageView"];
export type Rules = View["rules"];
export type Value = Rules[string];
export type ByTeam = View["totals"];
export type TableSettings = Sent["SettingsShape"];
export type Pace = TableSettings["pace"];
export type Sitter = Sent["SeatShape"];
export type Seats = View["seats"];
export type Names = Partial<Record<Seat, (Pick<Sitter, "name"> & Partial<Pick<Sitter, "bot">>) | null>>;
export type Notice = Sent["NoticeShape"];
export type ChatLine = Sent["ChatLine"];

export type Call = Sent["CallShape"];
export type Contract = Sent["ContractShape"];
export type Trick = Sent["TrickShape"];
export type Combination = Sent["CombinationShape"];
export type SumLine = Sent["LineShape"];
export type Result = Sent["ResultShape"];

export type Agreement = Required<Sent["Agreement"]>;
export type UnusualCards = Sent["UnusualCards"];

export type Proof = Sent["Proof"];
export type ExplainedAction = Sent["ExplainedAction"];
export type OpenDeal = Sent["OpenDeal"];
export type ScoreboardLine = Sent["ScoreboardLine"];

export type Option = Sent["OptionShape"];
export type Setup = Sent["Setup"];
