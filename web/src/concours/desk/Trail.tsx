import { useState } from "preact/hooks";
import { isolate, t, tCode } from "../../i18n";
import { momentOf } from "../../i18n/dates";
import type { Sent } from "../../shared/types";
import type { Concours } from "../types";
import { numbered, type Result, resultText, useDesk, useRead } from "./context";

type Line = Sent["TrailLine"];

/** The fields of a stored change that the trail words. Each kind has only some of them. */
interface Change {
  kind: string;
  round?: number;
  table?: number | null;
  team?: number | null;
  role?: Line["role"];
  name?: string;
  names?: string[];
  result?: Result;
  report?: Result | "disputed";
  was?: Result;
  open?: boolean;
  withdrawn?: boolean;
  ends_at?: number | null;
}

/** Who changed what, the latest first. */
export function Trail({ before }: { before?: number }) {
  const { concours } = useDesk();
  const [older, showOlder] = useState<number>();
  const [lines] = useRead<Line[]>(before ? `/trail?before=${before}` : "/trail", !before && !older && concours.version);
  const oldest = lines?.[lines.length - 1]?.version ?? 1;
  return (
    <>
      <ol class="listing trail">
        {lines?.map((line) => (
          <li key={line.version}>
            <p>
              {sentence(concours, line)}
              <span class="help">{[momentOf(line.at), author(line)].filter(Boolean).join(t("common.separator"))}</span>
            </p>
          </li>
        ))}
      </ol>
      {older ? (
        <Trail before={oldest} />
      ) : (
        oldest > 1 && (
          <button type="button" class="button" onClick={() => showOlder(oldest)}>
            {t("desk.older")}
          </button>
        )
      )}
    </>
  );
}

function author({ role, by }: Pick<Line, "role" | "by">): string {
  return [role && t(`desk.role.${role}`), by && isolate(by)].filter(Boolean).join(" ");
}

function sentence(concours: Concours, line: Line): string {
  const change = line.change as unknown as Change;
  const { kind, round = 0, team, was } = change;
  const undone =
    [change.open, change.withdrawn].includes(false) ||
    change.table === null ||
    (kind === "clocked" && change.ends_at === null);
  // A result names its table by its place in the draw, which is not always the number on it.
  const table = concours.rounds[round - 1]?.tables[(change.table ?? 0) - 1]?.number ?? change.table ?? 0;
  return tCode("desk.trail", was ? "corrected" : undone ? `${kind}.undone` : kind, {
    round,
    table,
    number: team ?? 0,
    team: team ? numbered(concours, [team]) : "",
    name: isolate(change.name ?? ""),
    holder: team ? numbered(concours, [team]) : author({ role: change.role ?? null, by: change.name ?? "" }),
    count: change.names?.length ?? 0,
    result:
      "result" in change || change.report ? resultText(change.report ?? change.result ?? null) : t("online.sealed"),
    was: resultText(was ?? null),
  });
}
