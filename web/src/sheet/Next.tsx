import { useEffect, useState } from "preact/hooks";
import { isolate, t } from "../i18n";
import { isLocal } from "../offline/ids";
import { useOnItsOwn } from "../offline/reach";
import { addressOf, goTo } from "../shared/addresses";
import { useLeaving } from "../shared/leaving";
import { sideOf } from "../shared/seats";
import type { Keeper } from "./keeper";
import { askForSheet, finishOpening } from "./opening";
import { nextTurn, type Row } from "./rows";
import { DealerSign } from "./Seating";
import type { Sheet, Work } from "./types";
import { dealerName, sideNames, TEAMS } from "./words";

const DOUBLE_TAP_MS = 700;

/** Whether a moment has passed since `state` last changed. */
function useSettled(state: string): boolean {
  const [settled, settle] = useState<string | null>(state);
  useEffect(() => {
    if (settled === state) return;
    settle(null);
    const timer = setTimeout(() => settle(state), DOUBLE_TAP_MS);
    return () => clearTimeout(timer);
  }, [state]);
  return settled === state;
}

function nextText(count: number, number: number, name: string, waiting: boolean): string {
  if (!count) return t("sheet.next", { number, name });
  if (number <= count) return t("sheet.next.of", { number, count, name });
  // Until the server has the last deal, nobody can say that it left the sides level.
  return waiting ? t("sheet.next.waiting", { name }) : t("sheet.next.extra", { count, name });
}

interface Props {
  keeper: Keeper;
  sheet: Sheet;
  rows: Row[];
  /** Whether a form is open over the page. */
  covered: boolean;
  onOpen: (work: Work) => void;
}

/** The buttons that begin the next deal, or the next match. */
export function WhatNext({ keeper, sheet, rows, covered, onOpen }: Props) {
  const { rules, rematch } = keeper.outbox.get();
  const { deal, dealer } = nextTurn(sheet, rows);
  // A change that waits may reopen the match, and the next deal must not have to wait for it.
  const waiting = !sheet.foreseen && (rules !== undefined || keeper.unsent.length > 0);
  const over = sheet.winner !== null && !waiting;
  // The buttons that act at one tap ignore the second half of a double tap, on them or on a Save that lay above them.
  const settled = useSettled([rows.length, deal, over, covered].join());
  const place = keeper.nextPlace();
  const [leaving, leave] = useLeaving();
  // Only the server can link a sheet to the next, so with no network the same players begin one that stands alone.
  const apart = useOnItsOwn() && !isLocal(keeper.id);
  const beginApart = async () => {
    const { names, clockwise, rules, rules_name } = sheet;
    askForSheet({ names, clockwise, first_dealer: dealer, rules, rules_name });
    const id = await finishOpening();
    if (id) goTo(`/sheet/${id}`);
  };
  return (
    <>
      {!over && (
        <div class="next-deal unprinted">
          <h2>
            <DealerSign dealer={dealer} clockwise={sheet.clockwise} />
            {nextText(Number(sheet.rules.deals), deal, isolate(dealerName(sheet.names, dealer)), waiting)}
          </h2>
          {keeper.token && (
            <>
              {TEAMS.map((takers) => (
                <button
                  key={takers}
                  type="button"
                  class={`button take ${sideOf(takers, null)}`}
                  data-takers={takers}
                  onClick={() => onOpen({ form: "entry", deal, entry: { takers }, place })}
                >
                  <span>{t("sheet.taken_by", { name: sideNames(sheet.names)[takers] })}</span>
                </button>
              ))}
              <button
                type="button"
                class="button"
                data-do="pass"
                disabled={!settled}
                onClick={() => keeper.submit(place, {})}
              >
                {t("result.passed_out")}
              </button>
              <button
                type="button"
                class="button"
                data-do="penalty"
                onClick={() => onOpen({ form: "penalty", deal, entry: {}, place })}
              >
                {t("sheet.penalty")}
              </button>
            </>
          )}
        </div>
      )}
      {sheet.rematch && (
        <a class="button primary unprinted" data-do="next-match" href={addressOf(`/sheet/${sheet.rematch}`)}>
          {t("sheet.following_match")}
        </a>
      )}
      {over && !sheet.rematch && !sheet.meeting && keeper.token && (
        <button
          type="button"
          class="button unprinted"
          data-do="rematch"
          disabled={!settled || leaving || rematch !== undefined}
          onClick={() => (apart ? leave(beginApart()) : keeper.askForRematch())}
        >
          {t("sheet.again")}
        </button>
      )}
    </>
  );
}
