// What has happened between two frames, as the sounds that it makes.
import { teamOf } from "../shared/seats";
import { isMyTurn } from "./context";
import { bringsLateCards } from "./dealing";
import { newCards } from "./news";
import { winnerOf } from "./results/headline";
import type { Sound } from "./sound";
import { isDoubling } from "./speech";
import type { Frame } from "./stage";

export function cues({ view: before, finished: was }: Frame, { view, finished }: Frame): Sound[] {
  const newDeal = view.page.serial !== before.page.serial;
  const heard: Sound[] = [];
  if (newDeal) {
    if (view.phase === "auction") heard.push("deal");
  } else if (view.page.take_backs === before.page.take_backs) {
    if (view.calls.slice(before.calls.length).some(({ action }) => isDoubling(action))) heard.push("coinche");
    if (bringsLateCards(before, view)) heard.push("deal");
    if (newCards(before, view).length) heard.push("card");
    if (view.belotes.length > before.belotes.length) heard.push("belote");
    if (finished === "gathering" && was !== "gathering") heard.push("gather");
    const ended = before.phase === "play" && view.phase !== "play";
    const winner = ended && view.result && winnerOf(view.result);
    if (winner && view.seat) heard.push(teamOf(view.seat) === winner ? "won" : "lost");
  }
  if (isMyTurn(view) && (newDeal || !isMyTurn(before))) heard.push("turn");
  return heard;
}
