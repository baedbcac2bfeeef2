import { t } from "../i18n";
import type { Strain, Suit } from "../shared/types";

/** The SVG path of each suit's sign. Each fills a square from -50 to 50. */
export const PIPS: Record<Suit, string> = {
  H: "M0 48C-9 30-46 8-46-21c0-16 11-26 24-26C-11-47-3-40 0-29 3-40 11-47 22-47c13 0 24 10 24 26C46 8 9 30 0 48z",
  D: "M0-50Q17-22 40 0 17 22 0 50-17 22-40 0-17-22 0-50z",
  S: "M0-50C9-32 44-13 44 12c0 13-9 21-20 21-9 0-16-4-20-12 0 13 4 22 13 28h-34c9-6 13-15 13-28-4 8-11 12-20 12-11 0-20-8-20-21C-44-13-9-32 0-50z",
  C: "M0-49a21 21 0 0113 37.5A21.5 21.5 0 114 16c0 16 4 26 13 33h-34c9-7 13-17 13-33a21.5 21.5 0 11-9-27.5A21 21 0 010-49z",
};

/** A suit's sign, or the letters for no trumps or all trumps. The element around it must name it for screen readers. */
export function StrainSign({ strain }: { strain: Strain }) {
  if (strain === "NT" || strain === "AT") return <span class="strain-letters">{t(`strain.${strain}.short`)}</span>;
  return (
    <svg class={`sign suit-${strain}`} viewBox="-50 -50 100 100" aria-hidden="true">
      <path d={PIPS[strain]} />
    </svg>
  );
}
