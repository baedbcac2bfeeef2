// The lists that are pinned up. Each is one table, whose title and header are repeated on every page.
import { type ComponentChildren, Fragment } from "preact";
import { language, n, t } from "../../i18n";
import { entrantHeading } from "../lists/tables";
import { rankedLists } from "../pools";
import type { Concours, Round } from "../types";
import { byesOf, groupOf, roundName, teamName, winsText } from "../words";

export interface Printed {
  concours: Concours;
  round: Round;
  /** The round's, from 1. */
  number: number;
}

interface NoticeProps {
  concours: Concours;
  title: string;
  headings: string[];
  children: ComponentChildren;
}

function Notice({ concours, title, headings, children }: NoticeProps) {
  const named = [entrantHeading(concours), t("team.NS"), t("team.EW"), t("print.partner"), t("print.against")];
  return (
    <table class="pinned">
      <thead>
        <tr>
          <td colSpan={headings.length}>
            <h2>
              <bdi>{concours.name}</bdi> <span>{title}</span>
            </h2>
          </td>
        </tr>
        <tr>
          {headings.map((heading) => (
            <th key={heading} scope="col" class={named.includes(heading) ? "printed-names" : undefined}>
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

/** Each name comes with its team's number, which is what people write on a slip and call out. */
export function Side({ concours, teams }: { concours: Concours; teams: number[] }) {
  return (
    <>
      {teams.map((team) => (
        <div key={team}>
          <bdi>{teamName(concours, team)}</bdi> <small>{t("print.number", { number: team })}</small>
        </div>
      ))}
    </>
  );
}

function drawTitle({ concours, number }: Printed): string {
  return t("concours.draw") + t("common.separator") + roundName(concours, number);
}

export function ByTable(props: Printed) {
  const { concours, round } = props;
  const grouped = round.groups.length > 1;
  const headings = [t("concours.table"), t("team.NS"), t("team.EW"), ...(grouped ? [t("export.group")] : [])];
  const tables = [...round.tables].sort((one, other) => one.number - other.number);
  const rows = [
    ...tables.map(({ number, sides }) => ({ at: n(number), sides })),
    ...byesOf(round).map((team) => ({ at: t("concours.bye"), sides: [[team], []] })),
  ];
  return (
    <Notice concours={concours} title={drawTitle(props)} headings={headings}>
      {rows.map(({ at, sides }) => (
        <tr key={String(sides)}>
          <th scope="row">{at}</th>
          {sides.map((teams, side) => (
            <td key={side} class="printed-names">
              <Side concours={concours} teams={teams} />
            </td>
          ))}
          {grouped && <td>{groupOf(round, sides[0]?.[0])}</td>}
        </tr>
      ))}
    </Notice>
  );
}

/** In the order of the alphabet, for finding oneself. */
export function ByTeam(props: Printed) {
  const { concours, round } = props;
  const seated = round.tables.flatMap(({ number, sides }) =>
    sides.flatMap((side, which) => side.map((team) => ({ team, at: n(number), side, others: sides[1 - which] ?? [] }))),
  );
  const rows = [...seated, ...byesOf(round).map((team) => ({ team, at: t("concours.bye"), side: [], others: [] }))];
  const { compare } = new Intl.Collator(language(), { numeric: true, ignorePunctuation: true });
  rows.sort((one, other) => compare(teamName(concours, one.team), teamName(concours, other.team)));
  const partner = concours.plan.melee ? [t("print.partner")] : [];
  const headings = [entrantHeading(concours), t("concours.table"), ...partner, t("print.against")];
  return (
    <Notice concours={concours} title={drawTitle(props)} headings={headings}>
      {rows.map(({ team, at, side, others }) => (
        <tr key={team}>
          <th scope="row" class="printed-names">
            <Side concours={concours} teams={[team]} />
          </th>
          <th>{at}</th>
          {concours.plan.melee && (
            <td class="printed-names">
              <Side concours={concours} teams={side.filter((other) => other !== team)} />
            </td>
          )}
          <td class="printed-names">
            <Side concours={concours} teams={others} />
          </td>
        </tr>
      ))}
    </Notice>
  );
}

export function Ranking({ concours }: Printed) {
  const { rounds, over, teams } = concours;
  const out = rounds.flatMap(({ tables }) => tables).filter(({ scores }) => !scores).length;
  const stage = [t("concours.standings"), roundName(concours, rounds.length), out && t("print.out", { count: out })];
  const title = over ? t("print.final") : stage.filter(Boolean).join(t("common.separator"));
  const figures = [t("concours.wins"), t("concours.points"), t("concours.conceded")];
  return (
    <Notice concours={concours} title={title} headings={[t("concours.rank"), entrantHeading(concours), ...figures]}>
      {rankedLists(concours).map(({ pool, placings }) => (
        <Fragment key={pool}>
          {pool && (
            <tr class="printed-pool">
              <th colSpan={5}>{pool}</th>
            </tr>
          )}
          {placings.map(({ team, rank = 0, wins = 0, points = 0, conceded = 0 }) => (
            <tr key={team}>
              <th scope="row">{n(rank)}</th>
              <td class="printed-names">
                <Side concours={concours} teams={[team]} />
                {teams[team - 1]?.withdrawn && <small>{t("concours.withdrawn")}</small>}
              </td>
              <td>{winsText(wins)}</td>
              <td>{n(points)}</td>
              <td>{n(conceded)}</td>
            </tr>
          ))}
        </Fragment>
      ))}
    </Notice>
  );
}
