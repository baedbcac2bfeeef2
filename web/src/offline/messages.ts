// What a page and Python in its worker say to each other. The other end is `offline/answering/messages.py`.
import type { Notice } from "./logs";

export type ToPython =
  | { kind: "request"; number: number; method: string; path: string; key?: string; body?: string; file?: number[] }
  | { kind: "watch" | "unwatch"; table: string }
  | Notice;

/** Each body is what a server would send. */
export type FromPython =
  | { kind: "answer"; number: number; status: number; body: string }
  | { kind: "view"; table: string; body: string }
  | { kind: "ended"; table: string; status: number; body: string }
  | { kind: "storage"; trouble: string };

/** A worker cannot tell which site started it, so the page says so. */
export interface Envelope {
  root: string;
  message: ToPython;
}
