import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { chosenCard } from "../conventions/cards";
import { cardSummary } from "../conventions/sentences";
import { isolate, t } from "../i18n";
import { clip, nameOr, shortName, teamName } from "../i18n/words";
import { costOfHelp } from "../ratings/RatingChange";
import { SEATS, teamsFor } from "../shared/seats";
import { toast } from "../shared/Toasts";
import type { View } from "../shared/types";
import { hasCompany, isMyTurn, type Opened, useTable } from "./context";
import { cues } from "./cues";
import { audibleLines, lineText } from "./dialogs/Chat";
import { news } from "./news";
import { sound } from "./sound";
import type { Frame } from "./stage";
import { vibrate } from "./vibration";

const KEPT_LINES = 12;
/** A longer toast would cover the trick. The whole message can be read in the chat. */
const TOAST_CHARACTERS = 70;

/** Reports what happens through a log for screen readers, sounds, a vibration, toasts and the tab's title. */
export function Narrator({ opened }: { opened: Opened }) {
  const { view, finished } = useTable();
  const previous = useRef<Frame>({ view, finished });
  const [lines, setLines] = useState<{ id: number; text: string }[]>([]);
  useLayoutEffect(() => {
    const [before, frame] = [previous.current, { view, finished }];
    previous.current = frame;
    const text = news(before, frame).join(". ");
    if (text) setLines((old) => [...old.slice(1 - KEPT_LINES), { id: (old.at(-1)?.id ?? 0) + 1, text }]);
    const heard = cues(before, frame);
    for (const cue of heard) sound(cue);
    if (heard.includes("turn")) vibrate();
    showMessages(before.view, view, opened === "chat");
    showChatProposal(before.view, view);
    showCostOfTakeBack(before.view, view);
    if (opened !== "partner_card") showNewCards(before.view, view);
  }, [view, finished]);
  const awaited =
    isMyTurn(view) || view.legal.includes("shuffle") || (view.legal.includes("ready") && hasCompany(view));
  const title = awaited ? `● ${t("table.your_turn")} · ${t("app.name")}` : t("app.name");
  useEffect(() => {
    document.title = title;
  }, [title]);
  return (
    <div class="unseen" role="log" aria-label={t("news.title")}>
      {lines.map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
    </div>
  );
}

/** Everyone is told when a side changes its partner card, as they would be at a club. */
function showNewCards(before: View, view: View): void {
  for (const team of teamsFor(view.seat)) {
    const [was, words] = [before, view].map((each) => cardSummary(chosenCard(each, team), view.rules));
    if (words && words !== was) toast(t("card.changed", { team: teamName(team, view.seat), words }));
  }
}

/** Free chat needs everyone, so whoever has yet to allow it is told when the first person does. */
function showChatProposal(before: View, view: View): void {
  const [was, awaited] = [before.page.yet_to_allow_chat, view.page.yet_to_allow_chat];
  if (!was || !view.seat || !awaited?.includes(view.seat)) return;
  const people = SEATS.filter((seat) => view.seats[seat] && !view.seats[seat].bot);
  const first = people.every((seat) => was.includes(seat)) && people.find((seat) => !awaited.includes(seat));
  if (first) toast(t("chat.proposed", { name: shortName(view.seats, first) }));
}

/** It is said once a deal. */
function showCostOfTakeBack(before: View, view: View): void {
  const cost = view.page.take_backs > 0 && !before.page.take_backs && costOfHelp(view);
  if (cost) toast(cost);
}

function showMessages(before: View, view: View, chatOpen: boolean): void {
  for (const { version, kind, seat, name } of view.notices) {
    if (version > before.version && seat !== view.seat && view.phase !== "lobby") {
      toast(t(`notice.${kind}`, { name: nameOr(name, seat), seat: t(`seat.${seat}`) }));
    }
  }
  for (const line of audibleLines(view)) {
    if (line.version <= before.version || line.seat === view.seat) continue;
    sound("chat");
    const words = isolate(clip(lineText(line), TOAST_CHARACTERS));
    if (!chatOpen) toast(t("news.by", { name: shortName(view.seats, line.seat), words }));
  }
}
