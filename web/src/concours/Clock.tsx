import { useEffect, useState } from "preact/hooks";
import { n, t } from "../i18n";
import { serverNow } from "./following";

const TICK_MS = 250;

export function useSecondsLeft(endsAt: number): number {
  const secondsLeft = () => Math.max(0, Math.ceil(endsAt - serverNow()));
  const [left, setLeft] = useState(secondsLeft);
  useEffect(() => {
    const timer = setInterval(() => setLeft(secondsLeft), TICK_MS);
    return () => clearInterval(timer);
  }, [endsAt]);
  return left;
}

export function clockText(seconds: number): string {
  return `${n(Math.floor(seconds / 60))}:${n(seconds % 60).padStart(2, n(0))}`;
}

/** The time left in a round, and at its end what to do. With other words, it counts down to anything. */
export function Clock({ endsAt, label, atZero }: { endsAt: number; label?: string; atZero?: string }) {
  const left = useSecondsLeft(endsAt);
  if (!left && atZero) return <p role="status">{atZero}</p>;
  if (!left) {
    return (
      <p key="up" class="round-clock time-up" role="alert">
        {t("concours.time_up")}
      </p>
    );
  }
  return (
    <p class="round-clock" role="timer">
      <span>{label ?? t("concours.time_left")}</span> <strong dir="ltr">{clockText(left)}</strong>
    </p>
  );
}
