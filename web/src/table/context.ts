import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { View } from "../shared/types";
import type { Session } from "./session";
import type { Frame } from "./stage";

export type DialogName =
  "auction" | "last_trick" | "rules" | "scoreboard" | "menu" | "players" | "chat" | "custom" | "hint" | "partner_card";
/** A dialog; the number of a finished deal to look back at; or the auction, with the place of a call to explain. */
export type Opened = DialogName | number | { call: number } | null;

export interface AtTable extends Frame {
  session: Session;
  /** Whether an action is being sent. */
  busy: boolean;
  act: (action: string) => void;
  open: (dialog: Opened) => void;
}

export const TableContext = createContext<AtTable | null>(null);

export function useTable(): AtTable {
  return useContext(TableContext) as AtTable;
}

export function isMyTurn(view: View): boolean {
  return view.seat !== null && view.turn === view.seat && view.legal.length > 0;
}

export function hasCompany(view: View): boolean {
  return Object.entries(view.seats).some(([seat, sitter]) => seat !== view.seat && sitter && !sitter.bot);
}
