import { n, t } from "../../i18n";
import { teamName } from "../../i18n/words";
import { roundFrom, sideOf, teamOf, teamsFor } from "../../shared/seats";
import type { ByTeam, Team } from "../../shared/types";
import { useTable } from "../context";
import { Avatar } from "../SeatPlate";

interface Props {
  winner: Team | null;
  /** The figures to show large: a deal's scores, or a match's totals. */
  points: ByTeam;
  /** The totals that a deal's scores have led to. */
  totals?: ByTeam;
}

/** The two sides, each with its players' faces and what it has scored. */
export function Sides({ winner, points, totals }: Props) {
  const { view } = useTable();
  const target = Number(view.rules.target);
  const share = (total: number) => Math.min(1, total / target);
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
          {totals && (
            <span class="race">
              <i style={{ "--was": share(totals[team] - points[team]), "--now": share(totals[team]) }} />
              {t("result.of_target", { total: totals[team], target })}
            </span>
          )}
        </div>
      ))}
    </div>
  );
}
