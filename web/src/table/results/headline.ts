// How a deal ended, as the viewer's side would say it at the table.
import { t } from "../../i18n";
import { teamName } from "../../i18n/words";
import { teamOf } from "../../shared/seats";
import type { ByTeam, Contract, Result, Seat, Team } from "../../shared/types";

/** How the deal went for the viewer. It is "neutral" for a spectator, and when nobody won. */
export type Fortune = "won" | "lost" | "neutral";
type Kind = "generale" | "capot" | "surcoinche" | "coinche" | "made" | "failed";

export interface Headline {
  text: string;
  fortune: Fortune;
  /** Whether it is a win rare enough to celebrate. */
  feat: boolean;
}

export function winnerOf({ contract, made, verdict }: Result): Team | null {
  if (!contract || verdict === "litige") return null;
  return (teamOf(contract.taker) === "NS") === made ? "NS" : "EW";
}

export function fortuneOf(winner: Team, viewer: Seat | null): Fortune {
  if (!viewer) return "neutral";
  return teamOf(viewer) === winner ? "won" : "lost";
}

/** The most remarkable thing about a deal. `swept` is whether its winners took all eight tricks. */
function kindOf(contract: Contract, made: boolean, swept: boolean): Kind {
  if (made && contract.bid.startsWith("generale")) return "generale";
  if (swept) return "capot";
  if (contract.coinched) return contract.surcoinched ? "surcoinche" : "coinche";
  return made ? "made" : "failed";
}

/** `tricks` is how many each side won, if that is known. The sum does not always show a capot that nobody bid. */
export function headlineOf(result: Result, tricks: ByTeam | null, viewer: Seat | null): Headline {
  const { contract } = result;
  const winner = winnerOf(result);
  if (!contract || !winner) {
    return { text: t(contract ? "headline.litige" : "result.passed_out"), fortune: "neutral", feat: false };
  }
  const swept = tricks ? tricks[winner] === 8 : result.count.some(({ code }) => code === "sweep_bonus") && result.made;
  const kind = kindOf(contract, Boolean(result.made), Boolean(swept) || result.verdict === "no_trick");
  const fortune = fortuneOf(winner, viewer);
  const team = teamName(kind === "failed" ? teamOf(contract.taker) : winner, null);
  const feat = fortune === "won" && kind !== "made" && kind !== "failed";
  return { text: t(`headline.${kind}.${fortune}`, { team }), fortune, feat };
}
