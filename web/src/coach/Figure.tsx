import { n, t } from "../i18n";

/** A whole number with its sign, which is a plus too if it is `signed`. */
export function withSign(whole: number, signed = true): string {
  return (whole < 0 ? "−" : signed && whole > 0 ? "+" : "") + n(Math.abs(whole));
}

/**
 * A whole number of points. Its sign comes before its digits whatever the direction of the text. It is `bare` in a
 * column whose heading gives the unit.
 */
export function Figure({ value, signed, bare }: { value: number; signed?: boolean; bare?: boolean }) {
  // A loss rounds as its size does, so that it matches the sentence that tells of it.
  const whole = Math.sign(value) * Math.round(Math.abs(value));
  return (
    <span class="amount">
      <bdi dir="ltr">{withSign(whole, Boolean(signed))}</bdi>
      {!bare && <small> {t(Math.abs(whole) === 1 ? "coach.point" : "coach.points")}</small>}
    </span>
  );
}
