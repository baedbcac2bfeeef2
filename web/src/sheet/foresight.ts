// The sums of entries that the server does not have yet. They come from the same Python, running in this browser.
import { askPython } from "../shared/api";
import { Store } from "../shared/store";
import { isRemoved, type Row, rowsOf } from "./rows";
import type { Change, Heading, Ruling, Sheet } from "./types";

export const FORESEEN = "/page/sheets/foreseen";

export function questionOf({ rules, first_dealer, clockwise }: Heading & Ruling, rows: Row[]) {
  const lines = rows.filter((row) => !isRemoved(row)).map(({ id, entry }) => ({ id, entry }));
  return { rules, first_dealer, clockwise, lines };
}

/** It holds the latest answer, with the question that it answers. */
export class Foresight extends Store<{ question: string; answer: Sheet } | null> {
  private asked = "";

  constructor() {
    super(null);
  }

  /** Asks, unless that question has been asked already. If it fails, the sheet shows the server's own totals. */
  look(sheet: Sheet, unsent: Change[]): void {
    const body = questionOf(sheet, rowsOf(sheet, unsent));
    const question = JSON.stringify(body);
    if (question === this.asked) return;
    this.asked = question;
    askPython<Sheet>("POST", FORESEEN, { body }).then(
      (answer) => question === this.asked && this.set({ question, answer }),
      () => {
        this.asked = "";
      },
    );
  }

  /** The sheet as it will be once the server has these changes, or as it is until that is known. */
  over(sheet: Sheet, unsent: Change[]): Sheet {
    const [known, rows] = [this.get(), rowsOf(sheet, unsent)];
    if (known?.question !== JSON.stringify(questionOf(sheet, rows))) return sheet;
    const { lines, totals, held, needs, winner, dealer, penalties } = known.answer;
    // A line that is being removed keeps its place, with no score, so that it can be put back.
    const placed = rows.map((row) => lines.find(({ id }) => id === row.id) ?? row);
    return { ...sheet, lines: placed, totals, held, needs, winner, dealer, penalties, foreseen: true };
  }
}
