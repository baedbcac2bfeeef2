import explanations from "./explanations.json";
import options from "./options.json";
import coach from "./page/coach.json";
import common from "./page/common.json";
import concours from "./page/concours.json";
import conventions from "./page/conventions.json";
import daily from "./page/daily.json";
import data from "./page/data.json";
import desk from "./page/desk.json";
import game from "./page/game.json";
import home from "./page/home.json";
import learn from "./page/learn.json";
import lists from "./page/lists.json";
import lobby from "./page/lobby.json";
import offline from "./page/offline.json";
import online from "./page/online.json";
import players from "./page/players.json";
import progress from "./page/progress.json";
import quick from "./page/quick.json";
import ratings from "./page/ratings.json";
import results from "./page/results.json";
import sheet from "./page/sheet.json";
import site from "./page/site.json";
import storage from "./page/storage.json";
import table from "./page/table.json";
import reasons from "./reasons.json";
import coachRefusals from "./refusals/coach.json";
import concoursRefusals from "./refusals/concours.json";
import dailyRefusals from "./refusals/daily.json";
import dataRefusals from "./refusals/data.json";
import gameRefusals from "./refusals/game.json";
import joiningRefusals from "./refusals/joining.json";
import offlineRefusals from "./refusals/offline.json";
import playersRefusals from "./refusals/players.json";
import progressRefusals from "./refusals/progress.json";
import quickRefusals from "./refusals/quick.json";
import recordsRefusals from "./refusals/records.json";
import serverRefusals from "./refusals/server.json";
import sheetsRefusals from "./refusals/sheets.json";
import siteRefusals from "./refusals/site.json";
import tablesRefusals from "./refusals/tables.json";

export const fa = {
  page: {
    ...coach,
    ...common,
    ...concours,
    ...conventions,
    ...game,
    ...home,
    ...learn,
    ...lists,
    ...lobby,
    ...results,
    ...daily,
    ...desk,
    ...online,
    ...storage,
    ...site,
    ...offline,
    ...data,
    ...players,
    ...progress,
    ...quick,
    ...ratings,
    ...sheet,
    ...table,
  },
  refusals: {
    ...coachRefusals,
    ...concoursRefusals,
    ...dailyRefusals,
    ...dataRefusals,
    ...playersRefusals,
    ...progressRefusals,
    ...quickRefusals,
    ...gameRefusals,
    ...joiningRefusals,
    ...offlineRefusals,
    ...recordsRefusals,
    ...serverRefusals,
    ...sheetsRefusals,
    ...siteRefusals,
    ...tablesRefusals,
  },
  options,
  reasons,
  explanations,
};
