import { useEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import { Kept, useValue } from "../shared/store";
import { useSettling } from "../shared/taps";
import { isReplaced, keepTrying } from "./autoplay";
import { isMyTurn, useTable } from "./context";

const LEAD_MS = 250;

/** The deal that this browser is playing out. The server names each card, so this is all that a reload needs. */
const playingOut = new Kept("playing_out", { deal: "" });

/** Offers to play the rest of the tricks when they are certainly this seat's, and then plays them. */
export function PlayOut() {
  const { view, session } = useTable();
  const latest = useRef(view);
  latest.current = view;
  // A take-back changes this name, and so ends the playing out.
  const deal = [view.id, view.seat, view.page.serial, view.page.take_backs].join(" ");
  const wanted = useValue(playingOut).deal === deal;
  const action = isMyTurn(view) ? view.page.sure_action : null;
  const stop = () => playingOut.set({ deal: "" });
  // The player may have played another card by hand, after which the rest is no longer certain.
  const spoilt = wanted && isMyTurn(view) && !action;
  const next = wanted && !isReplaced(view) ? action : null;
  useEffect(() => {
    if (spoilt) stop();
    return next ? keepTrying(() => session.act(latest.current, next, true), LEAD_MS) : undefined;
  }, [next, spoilt]);

  if (wanted && view.hand.length) {
    return (
      <button key="stop" type="button" class="button on-felt text" data-do="stop" onClick={stop}>
        {t("hand.stop")}
      </button>
    );
  }
  // There is room for one button, and a declaration comes first.
  const offered = action && action !== "declare" && view.hand.length > 1;
  return offered ? <Offer onAccept={() => playingOut.set({ deal })} /> : null;
}

function Offer({ onAccept }: { onAccept: () => void }) {
  return (
    <button type="button" class={`button primary play-out text ${useSettling()}`} data-do="play-out" onClick={onAccept}>
      {t("hand.play_out")}
    </button>
  );
}
