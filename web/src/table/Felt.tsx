import { direction, t } from "../i18n";
import { roundFrom } from "../shared/seats";
import { AbandonedPanel } from "./Abandoned";
import { Actions } from "./Actions";
import { Banner } from "./Banner";
import { BidPad } from "./BidPad";
import { ContractButton, LastTrickButton, ScoreButton, Tools } from "./Corners";
import { isMyTurn, useTable } from "./context";
import { Hand } from "./Hand";
import { ResultPanel } from "./results/ResultPanel";
import { SeatPlate } from "./SeatPlate";
import { TakePad } from "./TakePad";
import { TrickOnTable } from "./TrickOnTable";
import { TurnedCard } from "./TurnedCard";

/**
 * The table during a match. It is always laid out left to right, so that the seats are in the same places in every
 * language. Only its texts follow the language's direction.
 */
export function Felt() {
  const { view } = useTable();
  const over = view.phase !== "auction" && view.phase !== "play";
  return (
    <main class={`felt text-${direction()}`} dir="ltr" data-phase={view.phase} data-version={view.version}>
      <h1 class="unseen">{t("app.name")}</h1>
      <ScoreButton />
      <Tools />
      {view.page.abandoned ? (
        <AbandonedPanel />
      ) : over ? (
        view.result && <ResultPanel key={view.page.serial} result={view.result} />
      ) : (
        <>
          <ContractButton />
          <LastTrickButton />
          {roundFrom(view.seat ?? "S").map((seat) => (
            <SeatPlate key={seat} seat={seat} />
          ))}
          {view.turned && <TurnedCard card={view.turned} />}
          <TrickOnTable />
          {view.phase === "auction" &&
            isMyTurn(view) &&
            (view.turned ? (
              <TakePad key={view.calls.length} turned={view.turned} />
            ) : (
              <BidPad key={view.calls.length} />
            ))}
          <Actions />
          <Hand key={view.page.serial} />
        </>
      )}
      <Banner />
    </main>
  );
}
