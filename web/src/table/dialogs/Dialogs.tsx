import type { FunctionComponent } from "preact";
import { biddingCustom } from "../../conventions/sentences";
import { type Key, t } from "../../i18n";
import { playerName } from "../../i18n/words";
import { Sentences } from "../../learn/parts";
import { RulesInForce } from "../../rules/RulesInForce";
import { Dialog } from "../../shared/Dialog";
import { useValue } from "../../shared/store";
import { type DialogName, type Opened, useTable } from "../context";
import { dealName, nameOfDealNow, numberOf } from "../length";
import { TrickCross } from "../TrickOnTable";
import { AuctionDialog } from "./Auction";
import { ChatForm, ChatLines } from "./Chat";
import { FinishedDeal } from "./FinishedDeal";
import { HintForTurn } from "./Hint";
import { Menu } from "./Menu";
import { PartnerCards } from "./PartnerCard";
import { Players } from "./Players";
import { Scoreboard } from "./Scoreboard";

const DIALOGS: Record<Exclude<DialogName, "auction">, [Key, FunctionComponent]> = {
  last_trick: ["table.last_trick", LastTrick],
  rules: ["rules.in_force", TableRules],
  scoreboard: ["scoreboard.title", Scoreboard],
  menu: ["menu.title", Menu],
  players: ["players.title", Players],
  chat: ["chat.title", ChatLines],
  custom: ["custom.title", BiddingCustom],
  hint: ["hint.title", HintForTurn],
  partner_card: ["card.title", PartnerCards],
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
  if (opened === "auction" || typeof opened === "object") {
    return <AuctionDialog chosen={opened === "auction" ? undefined : opened.call} onClose={close} />;
  }
  const [title, Content] = DIALOGS[opened];
  return (
    <Dialog key={opened} title={t(title)} onClose={close} footer={opened === "chat" && <ChatForm />}>
      <Content />
    </Dialog>
  );
}

function TableRules() {
  const { view } = useTable();
  return <RulesInForce rules={view.rules} name={view.page.rules_name} />;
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
  const { view } = useTable();
  return <Sentences of={biddingCustom(view.rules)} />;
}
