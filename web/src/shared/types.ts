// The shapes of what the server sends. The page only draws them: it applies no rule and works out no score.

export type Seat = "S" | "E" | "N" | "W";
export type Team = "NS" | "EW";
export type Suit = "S" | "H" | "D" | "C";
export type Strain = Suit | "NT" | "AT";
export type Pace = "slow" | "normal" | "fast" | "instant";
export type Value = boolean | number | string;
export type Rules = Record<string, Value>;
export type Params = Record<string, string | number>;
export type ByTeam = Record<Team, number>;

export interface Sitter {
  name: string | null;
  bot: string | null;
  host: boolean;
  ready: boolean;
  away_since: number | null;
  stand_in: boolean;
}
export type Seats = Record<Seat, Sitter | null>;
export type Names = Partial<Record<Seat, { name: string | null } | null>>;

export interface Call {
  seat: Seat;
  action: string;
}

export interface Contract {
  taker: Seat;
  bid: string;
  coinched: boolean;
  surcoinched: boolean;
}

export interface Trick {
  leader: Seat;
  cards: string[];
  winner: Seat | null;
}

export interface Combination {
  seat: Seat;
  kind: "run" | "carre";
  points: number;
  cards: string[];
}

export interface SumLine extends ByTeam {
  code: string;
}

export interface Result {
  deal: number;
  contract: Contract | null;
  made: boolean | null;
  verdict: "passed_out" | "made" | "short" | "outscored" | "no_trick" | "trick_lost";
  needed: number | null;
  factor: number;
  count: SumLine[];
  counts: ByTeam;
  marks: SumLine[];
  scores: ByTeam;
}

export interface Notice {
  version: number;
  kind:
    | "joined"
    | "joined_mid_deal"
    | "left"
    | "bot_took_over"
    | "seat_opened"
    | "stand_in"
    | "resumed"
    | "hint"
    | "took_back";
  seat: Seat;
  name: string | null;
}

export interface ChatLine {
  version: number;
  seat: Seat;
  person: string;
  name: string | null;
  text: string | null;
  phrase: string | null;
}

export interface TableSettings {
  pace: Pace;
  clock: number | null;
  hints: boolean;
  listed: boolean;
  quiet: boolean;
}

export interface View {
  id: string;
  version: number;
  seat: Seat | null;
  host: boolean;
  rules: Rules;
  settings: TableSettings;
  seats: Seats;
  phase: "lobby" | "auction" | "play" | "ready" | "shuffle" | "over";
  paused: boolean;
  match: number;
  deal: number;
  dealer: Seat | null;
  turn: Seat | null;
  deadline: number | null;
  hand: string[];
  legal: string[];
  calls: Call[];
  contract: Contract | null;
  trick: Trick | null;
  last_trick: Trick | null;
  tricks_won: ByTeam;
  belotes: { seat: Seat; word: "belote" | "rebelote"; card: string }[];
  declarations: Combination[];
  shown: Combination[];
  hands: Record<Seat, string[]> | null;
  result: Result | null;
  totals: ByTeam;
  winner: Team | null;
  commitment: string;
  notices: Notice[];
  page: {
    serial: number;
    code: string;
    code_expires: number;
    absence: number;
    host_away_since: number | null;
    waits: { action: number; trick: number };
    chat: ChatLine[];
    declarable: Combination[];
    barred: Record<string, { reason: string; params: Params }>;
    may_take_back: boolean;
    take_backs: number;
    /** Whether the table plays one deal of given hands. */
    given: boolean;
    /** How those hands went the first time, once the deal is over. */
    original: Result | null;
  };
}

export interface Proof {
  commitment: string;
  secret: string | null;
  entropy: Partial<Record<Seat, string>>;
  shuffled: boolean;
}

export interface ExplainedAction extends Call {
  reason: { code: string; params: Params } | null;
}

/** A finished deal whose cards may be shown. */
export interface OpenDeal {
  dealer: Seat;
  hands: Record<Seat, string[]>;
  dealt: Record<Seat, string[]>;
  actions: ExplainedAction[];
  calls: number;
  tricks: Trick[];
  proof: Proof | null;
  take_backs: number;
}

export interface ScoreboardLine {
  serial: number;
  result: Result;
  totals: ByTeam;
  open: OpenDeal | null;
}

export interface Option {
  name: string;
  group: string;
  label: string;
  help: string;
  allows: Value[] | { min: number; max: number; step: number };
}

export interface Setup {
  options: Option[];
  presets: Record<string, Rules>;
  levels: string[];
  default_level: string;
  phrases: string[];
  network_url: string | null;
  name_characters: number;
  chat_characters: number;
  body_bytes: number;
  record_bytes: number;
  now: number;
  english: Record<"refusals" | "reasons" | "explanations", Record<string, string>>;
}
