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

export const en = {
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
};
