import type { FunctionComponent } from "preact";
import { CardChip } from "../../cards/labels";
import { type Key, t } from "../../i18n";
import { playerName } from "../../i18n/words";
import { RulesInForce } from "../../rules/RulesInForce";
import { Dialog } from "../../shared/Dialog";
import { useValue } from "../../shared/store";
import { type DialogName, type Opened, useTable } from "../context";
import { dealName, nameOfDealNow, numberOf } from "../length";
import { TrickCross } from "../TrickOnTable";
import { callingName, whoGotTurned } from "../taking";
import { Auction, Heard } from "./Auction";
import { ChatForm, ChatLines } from "./Chat";
import { FinishedDeal } from "./FinishedDeal";
import { HintForTurn } from "./Hint";
import { Menu } from "./Menu";
import { Players } from "./Players";
import { Scoreboard } from "./Scoreboard";

const CUSTOM = ["count", "opening", "raise", "new_suit", "warning"] as const;

const DIALOGS: Record<DialogName, [Key, FunctionComponent]> = {
  auction: ["auction.title", AuctionSoFar],
  last_trick: ["table.last_trick", LastTrick],
  rules: ["rules.in_force", TableRules],
  scoreboard: ["scoreboard.title", Scoreboard],
  menu: ["menu.title", Menu],
  players: ["players.title", Players],
  chat: ["chat.title", ChatLines],
  custom: ["custom.title", BiddingCustom],
  hint: ["hint.title", HintForTurn],
};

export function Dialogs({ opened }: { opened: Opened }) {
  const { view, session, open } = useTable();
  const lines = useValue(session.scoreboard);
  const close = () => open(null);
  if (opened === null) return null;
  if (typeof opened === "number") {
    const result = lines[opened - 1]?.result;
    return (
      <Dialog
        key={opened}
        title={result ? dealName(view, numberOf(view, lines, result)) : nameOfDealNow(view)}
        onClose={close}
      >
        <FinishedDeal number={opened} />
      </Dialog>
    );
  }
  const [title, Content] = DIALOGS[opened];
  return (
    <Dialog
      key={opened}
      title={opened === "auction" ? callingName(view) : t(title)}
      onClose={close}
      footer={opened === "chat" && <ChatForm />}
    >
      <Content />
    </Dialog>
  );
}

function TableRules() {
  const { view } = useTable();
  return <RulesInForce rules={view.rules} name={view.page.rules_name} />;
}

function AuctionSoFar() {
  const { view } = useTable();
  return (
    <div class="stack">
      {view.turned && (
        <p>
          {whoGotTurned(view) ?? t("take.turned")} <CardChip card={view.turned} />
        </p>
      )}
      {view.dealer && <Auction dealer={view.dealer} calls={view.calls} />}
      <Heard />
    </div>
  );
}

function LastTrick() {
  const { view } = useTable();
  const trick = view.last_trick;
  if (!trick?.winner) return <p>{t("table.no_trick")}</p>;
  return (
    <div class="looked-back">
      <TrickCross view={view} trick={trick} />
      <p>
        <strong>{t("table.trick_to", { name: playerName(view.seats, trick.winner) })}</strong>
        <span class="help">{t("table.led_by", { name: playerName(view.seats, trick.leader) })}</span>
      </p>
    </div>
  );
}

function BiddingCustom() {
  return (
    <div class="stack">
      {CUSTOM.map((part) => (
        <p key={part}>{t(`custom.${part}`)}</p>
      ))}
    </div>
  );
}
