import { useState } from "preact/hooks";
import { listOf, n, t } from "../../i18n";
import { randomHex } from "../../shared/api";
import { Confirmed, Form } from "../../shared/fields";
import { Clock } from "../Clock";
import { serverNow } from "../following";
import { linkTo } from "../links";
import { NextDraw, NextWeek } from "../online/Schedule";
import type { Round } from "../types";
import { roundName } from "../words";
import { useDesk, useWork } from "./context";
import { NumberField } from "./NumberField";

const USUAL_MINUTES = 60;
const MORE_MINUTES = 5;
const MOST_LISTED = 20;

/** What there is to do now. It stays above every part of the desk. */
export function NextStep() {
  const { concours, own, token } = useDesk();
  const number = concours.rounds.length;
  const round = concours.rounds[number - 1];
  const organiser = own.role === "organiser";
  const out = round?.tables.filter((table) => table.state !== "in") ?? [];
  const disputed = out.filter((table) => table.state === "disputed");
  if (round && out.length)
    return (
      <section class="paper panel next-step">
        <div>
          <h2>
            {t(concours.plan.online ? "online.in_play" : "desk.next.results", { round: roundName(concours, number) })}
          </h2>
          <p data-out>
            {out.length > MOST_LISTED
              ? t("desk.many_out", { count: out.length })
              : t("desk.still_out", { count: out.length, tables: numbersOf(out) })}
          </p>
          {disputed.length > 0 && (
            <p class="error" role="alert">
              {t("desk.disputes", { tables: numbersOf(disputed) })}
            </p>
          )}
        </div>
        <RoundClock key={round.drawn} number={number} round={round} />
      </section>
    );
  const count = concours.teams.filter((team) => !team.withdrawn).length;
  const least = concours.plan.melee ? 4 : 2;
  const step = concours.over ? "over" : !organiser ? "wait" : count < least ? "too_few" : round ? "draw" : "entries";
  return (
    <section class="paper panel next-step">
      <div>
        <h2>{t(`desk.next.${step}`, { round: roundName(concours, number), count })}</h2>
        {organiser && (concours.draw_at === null || step === "over" || step === "too_few") && (
          <p>{t(`desk.next.${step as Exclude<typeof step, "wait">}.help`, { count: least })}</p>
        )}
        {!concours.over && <NextDraw at={concours.draw_at} first={!round} />}
      </div>
      {concours.next_week && <NextWeek address={linkTo(concours.next_week, "desk", token)} />}
      {(step === "draw" || step === "entries") && <DrawButton />}
    </section>
  );
}

function numbersOf(tables: { number: number }[]): string {
  return listOf(tables.map((table) => n(table.number)));
}

function DrawButton() {
  const { concours, change } = useDesk();
  const [busy, run] = useWork();
  const draw = () => run(() => change("/rounds", { key: randomHex() }, "api"));
  const { next, rounds } = concours;
  const what =
    next === "qualifying" ? "desk.draw" : rounds[rounds.length - 1]?.knockout ? "desk.draw_on" : "desk.draw_finals";
  return (
    <button type="button" class="button primary" data-do="draw" disabled={busy} onClick={draw}>
      {t(what, { round: rounds.length + 1 })}
    </button>
  );
}

function RoundClock({ number, round }: { number: number; round: Round }) {
  const { concours, own, change } = useDesk();
  const [minutes, setMinutes] = useState(concours.plan.minutes ?? USUAL_MINUTES);
  const [busy, run] = useWork();
  const set = (seconds: number | null) => run(() => change(`/rounds/${number}/clock`, { drawn: round.drawn, seconds }));
  const ends = round.ends_at;
  if (own.role !== "organiser") return ends ? <Clock endsAt={ends} /> : null;
  if (!ends)
    return (
      <Form class="row wrapping" onSubmit={() => set(60 * minutes)}>
        <NumberField
          name="minutes"
          label={t("desk.clock_minutes")}
          max={600}
          value={minutes}
          onChange={(typed) => typed && setMinutes(typed)}
        />
        <button
          type="submit"
          class={concours.plan.minutes ? "button primary" : "button"}
          data-do="clock"
          disabled={busy}
        >
          {t("desk.start_clock")}
        </button>
      </Form>
    );
  const extend = () => set(Math.round(Math.max(0, ends - serverNow())) + 60 * MORE_MINUTES);
  return (
    <div class="row wrapping">
      <Clock endsAt={ends} />
      <button type="button" class="button" onClick={extend}>
        {t("desk.more_time", { count: MORE_MINUTES })}
      </button>
      <Confirmed question={t("desk.stop_clock.question")} onConfirm={() => set(null)}>
        {t("desk.stop_clock")}
      </Confirmed>
    </div>
  );
}
