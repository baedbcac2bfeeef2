// CSV that Excel can read: UTF-8 with a byte order mark, and CRLF.
import { language } from "../i18n";

export type Cell = string | number | undefined;

const MARK = "\u200e";
const NOT_PLAINLY_TEXT = /^\P{L}|\p{N}|^(true|false|vrai|faux)\s*$/iu;

/** Excel splits at semicolons where the comma is the decimal mark, and at commas elsewhere. */
function separator(): string {
  return (0.5).toLocaleString(language()).includes(",") ? ";" : ",";
}

/**
 * A cell that stays text. A spreadsheet reads even a quoted cell as a formula, a number, a date or a boolean if it
 * looks like one, so such a cell gets an invisible first character. So does each such part of a cell, since a reader
 * that expects another separator takes no notice of our quotes and splits there.
 */
function asText(text: string): string {
  const guarded = text.replace(/[^,;\t\r\n]+/g, (part, at: number) =>
    NOT_PLAINLY_TEXT.test(at ? part.replace(/^[\s"]+/, "") : part) ? MARK + part : part,
  );
  return `"${guarded.replaceAll('"', '""')}"`;
}

export function csvText(rows: Cell[][]): string {
  const between = separator();
  const figure = (value: number) => String(value).replace(".", between === ";" ? "," : ".");
  const written = (cell: Cell) => (typeof cell === "number" ? figure(cell) : cell ? asText(cell) : "");
  return `\ufeff${rows.map((cells) => `${cells.map(written).join(between)}\r\n`).join("")}`;
}
