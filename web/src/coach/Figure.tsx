import { n, t } from "../i18n";

/** A whole number of points. Its sign comes before its digits whatever the direction of the text. */
export function Figure({ value, signed }: { value: number; signed?: boolean }) {
  const whole = Math.round(value);
  const sign = whole < 0 ? "−" : signed && whole > 0 ? "+" : "";
  return (
    <span class="amount">
      <bdi dir="ltr">{sign + n(Math.abs(whole))}</bdi>{" "}
      <small>{t(Math.abs(whole) === 1 ? "coach.point" : "coach.points")}</small>
    </span>
  );
}
