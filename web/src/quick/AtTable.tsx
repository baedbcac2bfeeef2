// What the queue and blocks add to a table's page.
import { t } from "../i18n";
import { nameOr, shortName } from "../i18n/words";
import { Confirmed } from "../shared/fields";
import type { Seat, Sent, View } from "../shared/types";
import { useTable } from "../table/context";
import { type Change, useBlockList } from "./blocks";

export function isQuick(view: View): boolean {
  return view.page.format === "quick";
}

/** It stands where a rematch would. */
export function AnotherMatch() {
  return (
    <a class="button primary" href="/quick">
      {t("quick.another")}
    </a>
  );
}

/** Nobody may end a match for strangers, so the menu offers this in place of that. */
export function LeaveQuickMatch() {
  const { view, session } = useTable();
  const { seat } = view;
  if (!isQuick(view) || !seat || view.phase === "over") return null;
  const leave = async () => (await session.free(seat, view)) && location.assign("/");
  return (
    <Confirmed question={t("quick.leave_question")} onConfirm={leave}>
      {t("quick.leave")}
    </Confirmed>
  );
}

export type Company = [Sent["Companion"][], Change];

/** Those here whom this player may block. */
export function useCompany(): Company {
  const { view } = useTable();
  const sitters = Object.values(view.seats).map((sitter) => [sitter?.name, sitter?.bot]);
  return useBlockList(`/page/me/company/${view.id}`, JSON.stringify(sitters));
}

export function BlockButton({ seat, company: [companions, change] }: { seat: Seat; company: Company }) {
  const { view } = useTable();
  const other = companions.find((companion) => companion.seat === seat);
  if (!other) return null;
  // Beside the bot that took their seat, the button must say whom it means.
  const name = view.seats[seat]?.bot ? shortName({ [seat]: other }, seat) : "";
  if (other.block) {
    return (
      <button type="button" class="button" onClick={() => change("DELETE", `/page/me/blocks/${other.block}`)}>
        {t("block.undo")} {name}
      </button>
    );
  }
  return (
    <Confirmed
      question={t("block.question", { name: nameOr(other.name, seat) })}
      onConfirm={() => change("POST", `/page/me/company/${view.id}/block`, { seat, version: view.version })}
    >
      {t("block.do")} {name}
    </Confirmed>
  );
}
