// What a player should take from each of their figures. With too few cases, the sentence says so instead.
import { isolate, n, percent, t, tCode } from "../i18n";
import { heightName } from "../i18n/words";
import type { Sent } from "../shared/types";

type Successes = Sent["Successes"];

const ENOUGH = 10;
const ENOUGH_OF_ONE = 5;
/** Outside these shares of contracts made, a player takes too boldly or too shyly. */
const [BOLD, SHY] = [0.6, 0.9];
/** Two figures that differ by a smaller share than this are not told apart. */
const CLOSE = 0.2;

const shareOf = ({ tried, won }: Successes) => won / tried;

export function botsName(level: string, count: "one" | "two" = "one"): string {
  return tCode(`progress.bots.${count}`, level);
}

export function rungName(rung: string): string {
  if (rung === "first" || rung === "second") return t(`take_advice.round.${rung === "first" ? 1 : 2}`);
  return rung === "160" ? t("contracts.and_up", { height: n(160) }) : heightName(rung);
}

export function partnerName({ name, bot }: Sent["Partner"]): string {
  return bot ? t("seat.bot", { level: tCode("level", bot) }) : name ? isolate(name) : t("partners.nameless");
}

export function ofContracts(rungs: Sent["Rung"][]): string {
  const sum = (field: keyof Successes) => rungs.reduce((total, rung) => total + rung[field], 0);
  const all = { tried: sum("tried"), won: sum("won") };
  if (!all.tried) return t("contracts.none");
  if (all.tried < ENOUGH) return t("progress.too_few");
  const share = percent(shareOf(all));
  if (shareOf(all) < BOLD) return t("contracts.bold", { share });
  const weak = rungs.find((rung) => rung.tried >= ENOUGH_OF_ONE && shareOf(rung) < 0.5);
  if (weak) return t("contracts.weak", { share, rung: rungName(weak.rung) });
  return t(shareOf(all) > SHY ? "contracts.shy" : "contracts.sound", { share });
}

export function ofCoinches(coinches: Successes): string {
  if (!coinches.tried) return t("coinches.none");
  if (coinches.tried < ENOUGH_OF_ONE) return t("progress.too_few");
  return t(shareOf(coinches) > 0.5 ? "coinches.pay" : "coinches.cost");
}

export function ofPartners(partners: Sent["Partner"][]): string {
  if (!partners.length) return t("partners.none");
  const [best, second] = partners.filter(({ tried }) => tried >= ENOUGH_OF_ONE).sort((a, b) => shareOf(b) - shareOf(a));
  if (!best) return t("progress.too_few");
  const params = { name: partnerName(best), share: percent(shareOf(best)) };
  if (!second) return t("partners.usual", params);
  return shareOf(best) - shareOf(second) < CLOSE ? t("partners.alike") : t("partners.best", params);
}

export function ofLosses(parts: Sent["Losses"][]): string {
  const [worst, next] = [...parts].sort((a, b) => b.lost - a.lost);
  if (!worst || !next || parts.some(({ deals }) => deals < ENOUGH)) return t("progress.too_few");
  return t(worst.lost > (1 + CLOSE) * next.lost ? `losses.worst.${worst.part}` : "losses.even");
}
