import { n, t } from "../../i18n";
import { teamName } from "../../i18n/words";
import { roundFrom, sideOf, teamOf, teamsFor } from "../../shared/seats";
import type { ByTeam, Result, Team } from "../../shared/types";
import { useTable } from "../context";
import { targetOf } from "../length";
import { Avatar } from "../SeatPlate";
import { holdingOf, howReleased } from "./notes";

interface Props {
  winner: Team | null;
  /** The figures to show large: a deal's scores, or a match's totals. */
  points: ByTeam;
  /** The totals that a deal's scores have led to. */
  totals?: ByTeam;
  /** The deal whose scores these are. */
  result?: Result;
}

/** The points of a litige that a side has just left held, or that have just reached its total. */
function HeldPoints({ team, result }: { team: Team; result: Result }) {
  const { view } = useTable();
  const points = view.page.released[team];
  const how = points > 0 && howReleased(result, holdingOf(view));
  if (how) return <span class="held-points arriving">{t(`held.${how}`, { points })}</span>;
  if (!view.held || !result.held || !result.contract || teamOf(result.contract.taker) !== team) return null;
  return <span class="held-points">{t("held.left", { points: result.held })}</span>;
}

/** The two sides, each with its players' faces and what it has scored. */
export function Sides({ winner, points, totals, result }: Props) {
  const { view } = useTable();
  const target = targetOf(view.rules);
  // With no target, the leaders' total is the whole way.
  const share = (total: number) => Math.min(1, total / (target ?? Math.max(1, view.totals.NS, view.totals.EW)));
  const was = (team: Team) => view.totals[team] - points[team] - view.page.released[team];
  return (
    <div class="two-sides">
      {teamsFor(view.seat).map((team) => (
        <div key={team} class={`${sideOf(team, view.seat)}${team === winner ? " winners" : ""}`}>
          <div class="pair">
            {roundFrom(view.seat ?? "S")
              .filter((seat) => teamOf(seat) === team)
              .map((seat) => (
                <span key={seat} class="avatar">
                  <Avatar
                    seat={seat}
                    sitter={view.seats[seat]}
                    mood={!winner ? "calm" : team === winner ? "glad" : "glum"}
                  />
                </span>
              ))}
          </div>
          <span class="side-name">{teamName(team, view.seat)}</span>
          <strong dir="ltr" data-points={team}>
            {totals && points[team] > 0 && "+"}
            {n(points[team])}
          </strong>
          {totals && result && <HeldPoints team={team} result={result} />}
          {totals && (
            <span class="race">
              <i style={{ "--was": share(was(team)), "--now": share(totals[team]) }} />
              {t(target ? "result.of_target" : "result.total", { total: totals[team], target: target ?? 0 })}
            </span>
          )}
        </div>
      ))}
    </div>
  );
}
