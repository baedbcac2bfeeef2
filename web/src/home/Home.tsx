import { useEffect, useState } from "preact/hooks";
import { Card } from "../cards/Card";
import { t, tCode } from "../i18n";
import { OpeningButton } from "../offline/OpeningButton";
import { useOnItsOwn } from "../offline/reach";
import { Face } from "../players/Face";
import { me } from "../players/me";
import { RecoveryOffer } from "../players/Recovery";
import { GameSwitch } from "../rules/GameSwitch";
import { houseRules } from "../rules/houseRules";
import { currentRulesName } from "../rules/words";
import { Icon, IconButton } from "../shared/Icon";
import { useLeaving } from "../shared/leaving";
import { chosenLevel, localLevel } from "../shared/setup";
import { useValue } from "../shared/store";
import { attempt } from "../shared/Toasts";
import { finishOpening } from "../sheet/opening";
import { Directory } from "./Directory";
import { JoinByCode } from "./JoinByCode";
import { MyMatches } from "./MyMatches";
import { OnItsOwn } from "./OnItsOwn";
import { openMatch } from "./openMatch";
import { Called, Resume, useAwaiting, useTableCall } from "./Resume";
import { RulesAndBots, Settings } from "./Settings";
import { WaysToPlay } from "./WaysToPlay";

const FAN = ["JH", "9H", "AH", "KH", "QH"];

export function Home() {
  useValue(houseRules);
  const [opening, leave] = useLeaving();
  const [dialog, setDialog] = useState<"rules" | "settings" | "tables" | null>(null);
  const [latest, ...others] = useAwaiting();
  const call = useTableCall();
  const alone = useOnItsOwn();
  const level = alone ? localLevel(chosenLevel()) : chosenLevel();
  const close = () => setDialog(null);
  useEffect(() => {
    attempt(finishOpening());
  }, []);
  return (
    <main class="home">
      <h1 class="unseen">{t("app.name")}</h1>
      <header class="home-tools">
        {alone ? <span /> : <MyFace />}
        <IconButton icon="sliders" label={t("settings.title")} onClick={() => setDialog("settings")} />
      </header>
      <div class="hero">
        <div class="showcase">
          <Fan />
          {call ? (
            <Called call={call} />
          ) : latest ? (
            <Resume {...latest} others={others.length} showOthers={() => setDialog("tables")} />
          ) : (
            <p class="tagline">{t("home.tagline")}</p>
          )}
        </div>
        <GameSwitch />
        <OpeningButton
          class={call || latest ? "button on-felt play" : "button primary play"}
          disabled={opening}
          onClick={() => leave(openMatch(true))}
        >
          {t("home.play")}
        </OpeningButton>
        <button type="button" class="terms" data-open="rules" onClick={() => setDialog("rules")}>
          <span>{t("home.terms", { rules: currentRulesName(), level: tCode("level", level) })}</span>
          <Icon name="down" />
        </button>
      </div>
      {alone ? (
        <OnItsOwn showTables={() => setDialog("tables")} />
      ) : (
        <div class="home-column">
          <WaysToPlay opening={opening} invite={() => leave(openMatch(false))} />
          <JoinByCode />
          <RecoveryOffer />
          <Directory showTables={() => setDialog("tables")} />
        </div>
      )}
      {dialog === "rules" && <RulesAndBots onClose={close} />}
      {dialog === "settings" && <Settings onClose={close} />}
      {dialog === "tables" && <MyMatches onClose={close} />}
    </main>
  );
}

function MyFace() {
  const player = useValue(me);
  return (
    <a class="my-face" href="/me" title={t("me.title")}>
      <span class="avatar us">
        <Face face={player?.face} name={player?.name ?? null} />
      </span>
      <span class="unseen">{t("me.title")}</span>
      <bdi>{player?.name}</bdi>
    </a>
  );
}

function Fan() {
  return (
    <div class="fan">
      {FAN.map((card, place) => (
        <div key={card} style={{ "--place": place - 2 }}>
          <Card card={card} />
        </div>
      ))}
    </div>
  );
}
