import { render } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { AdvicePage } from "./advice/AdvicePage";
import { ConcoursPages } from "./concours/ConcoursPages";
import { DailyPage } from "./daily/DailyPage";
import { Home } from "./home/Home";
import { direction, language, t } from "./i18n";
import { RulesPage } from "./learn/RulesPage";
import { resumeErasure } from "./players/erasing";
import { MePage } from "./players/MePage";
import { startLoadingMe } from "./players/me";
import { keepInStep } from "./players/places";
import { ProgressPage } from "./progress/ProgressPage";
import { PuzzlePage } from "./progress/PuzzlePage";
import { QuickPage } from "./quick/QuickPage";
import { LeaderboardPage } from "./ratings/LeaderboardPage";
import { ReviewPage } from "./review/ReviewPage";
import { SharedDeal } from "./review/SharedDeal";
import { routeHere } from "./shared/addresses";
import { resumeErrands } from "./shared/errands";
import { resumeOpening } from "./shared/opening";
import { settings } from "./shared/settings";
import { loadSetup } from "./shared/setup";
import { useValue } from "./shared/store";
import { attempt, Toasts } from "./shared/Toasts";
import { ignoreStrayTaps } from "./shared/taps";
import { NewSheet } from "./sheet/NewSheet";
import { SheetPage } from "./sheet/SheetPage";
import { TablePage } from "./table/TablePage";

function Page() {
  const [, kind, id = "", page = ""] = routeHere().split("/");
  if (kind === "t") return <TablePage id={id} />;
  if (kind === "review") return <ReviewPage source={id} />;
  if (kind === "deal") return <SharedDeal id={id} />;
  if (kind === "daily") return <DailyPage table={id} />;
  if (kind === "sheet") return id ? <SheetPage id={id} /> : <NewSheet />;
  if (kind === "concours") return <ConcoursPages id={id} page={page} />;
  if (kind === "quick") return <QuickPage />;
  if (kind === "progress") return <ProgressPage />;
  if (kind === "puzzle") return <PuzzlePage id={id} />;
  if (kind === "me") return <MePage />;
  if (kind === "leaderboard") return <LeaderboardPage />;
  if (kind === "rules") return <RulesPage />;
  return kind === "advice" ? <AdvicePage /> : <Home />;
}

function App() {
  const { fourColours, largePack } = useValue(settings);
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
      <Toasts />
    </>
  );
}

async function start(root: HTMLElement): Promise<void> {
  try {
    await attempt(resumeErasure());
    await Promise.all([loadSetup(), startLoadingMe()]);
    render(<App />, root);
    keepInStep();
    resumeErrands();
    attempt(resumeOpening());
  } catch {
    render(
      <main class="notice-page" lang={language()} dir={direction()}>
        {t("connection.lost")}
      </main>,
      root,
    );
    setTimeout(() => start(root), 2000);
  }
}

ignoreStrayTaps();
start(document.getElementById("app") as HTMLElement);
