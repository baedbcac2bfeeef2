import { render } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { AdvicePage } from "./advice/AdvicePage";
import { ConcoursPages } from "./concours/ConcoursPages";
import { DailyPage } from "./daily/DailyPage";
import { Home } from "./home/Home";
import { direction, language, t } from "./i18n";
import { RulesPage } from "./learn/RulesPage";
import { hasUnfinishedMatch, relistStored } from "./offline/device";
import { restoreDurable } from "./offline/durable";
import { startEngine } from "./offline/engine";
import { WithEngine, WithServer } from "./offline/Gates";
import { isLocal } from "./offline/ids";
import { joinHistory } from "./offline/joining";
import { startKeeping } from "./offline/keeping";
import { playsLocally, serverless } from "./offline/mode";
import { watchServer } from "./offline/reach";
import { LoadingBar } from "./offline/Status";
import { UpdateNotice } from "./offline/UpdateNotice";
import { resumeErasure, sayIfErased } from "./players/erasing";
import { MePage } from "./players/MePage";
import { startLoadingMe } from "./players/me";
import { keepInStep } from "./players/places";
import { ProgressPage } from "./progress/ProgressPage";
import { PuzzlePage } from "./progress/PuzzlePage";
import { QuickPage } from "./quick/QuickPage";
import { LeaderboardPage } from "./ratings/LeaderboardPage";
import { ReviewPage } from "./review/ReviewPage";
import { SharedDeal } from "./review/SharedDeal";
import { drawnInPlace, followHistory, routeHere } from "./shared/addresses";
import { resumeErrands } from "./shared/errands";
import { resumeOpening } from "./shared/opening";
import { settings } from "./shared/settings";
import { loadSetup } from "./shared/setup";
import { sleep } from "./shared/sleep";
import { useValue } from "./shared/store";
import { attempt, Toasts } from "./shared/Toasts";
import { ignoreStrayTaps } from "./shared/taps";
import { NewSheet } from "./sheet/NewSheet";
import { SheetPage } from "./sheet/SheetPage";
import { TablePage } from "./table/TablePage";

function Page() {
  const [, kind = "", id = "", page = ""] = routeHere().split("/");
  if (kind === "rules") return <RulesPage />;
  if (kind === "sheet" && !id) return <NewSheet />;
  if (kind === "t" || kind === "sheet") {
    const kept = kind === "t" ? <TablePage id={id} /> : <SheetPage id={id} />;
    if (isLocal(id)) return <WithEngine>{kept}</WithEngine>;
    return kind === "t" || serverless ? <WithServer>{kept}</WithServer> : kept;
  }
  const served = servedPage(kind, id, page);
  return served ? <WithServer>{served}</WithServer> : <Home />;
}

function servedPage(kind: string, id: string, page: string) {
  if (kind === "review") return <ReviewPage source={id} />;
  if (kind === "deal") return <SharedDeal id={id} />;
  if (kind === "daily") return <DailyPage table={id} />;
  if (kind === "concours") return <ConcoursPages id={id} page={page} />;
  if (kind === "quick") return <QuickPage />;
  if (kind === "progress") return <ProgressPage />;
  if (kind === "puzzle") return <PuzzlePage id={id} />;
  if (kind === "me") return <MePage />;
  if (kind === "leaderboard") return <LeaderboardPage />;
  return kind === "advice" ? <AdvicePage /> : null;
}

function App() {
  const { fourColours, largePack } = useValue(settings);
  const inPlace = useValue(drawnInPlace);
  useLayoutEffect(() => {
    if (inPlace) document.title = t("app.name");
  }, [inPlace]);
  useLayoutEffect(() => {
    const root = document.documentElement;
    root.lang = language();
    root.dir = direction();
    root.classList.toggle("four-colours", fourColours);
    root.classList.toggle("large-pack", largePack);
  });
  return (
    <>
      <Page />
      <LoadingBar />
      <UpdateNotice />
      <Toasts />
    </>
  );
}

/** On a line that hangs, someone who can play without the server does not wait long to hear who they are. */
const PLAYER_PATIENCE_MS = 1500;

async function learnPlayer(): Promise<void> {
  if (serverless) return;
  await (playsLocally() ? Promise.race([startLoadingMe(), sleep(PLAYER_PATIENCE_MS)]) : startLoadingMe());
}

async function start(root: HTMLElement): Promise<void> {
  const say = (text: string) =>
    render(
      <main class="notice-page" lang={language()} dir={direction()}>
        {text}
      </main>,
      root,
    );
  try {
    await attempt(resumeErasure(() => say(t("data.erasing_later"))));
    await restoreDurable();
    await Promise.all([loadSetup(), learnPlayer(), playsLocally() && relistStored().catch(() => {})]);
    render(<App />, root);
    if (!serverless) keepInStep();
    watchServer(joinHistory);
    sayIfErased();
    resumeErrands();
    attempt(resumeOpening());
  } catch {
    say(t(serverless ? "kept.network" : "connection.lost"));
    setTimeout(() => start(root), 2000);
  }
}

ignoreStrayTaps();
followHistory();
startKeeping(hasUnfinishedMatch).finally(() => {
  if (serverless) startEngine();
  start(document.getElementById("app") as HTMLElement);
});
