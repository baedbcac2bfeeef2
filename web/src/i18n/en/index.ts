import coach from "./page/coach.json";
import common from "./page/common.json";
import conventions from "./page/conventions.json";
import game from "./page/game.json";
import home from "./page/home.json";
import learn from "./page/learn.json";
import lobby from "./page/lobby.json";
import results from "./page/results.json";
import sheet from "./page/sheet.json";
import table from "./page/table.json";

export const en = {
  page: { ...coach, ...common, ...conventions, ...game, ...home, ...learn, ...lobby, ...results, ...sheet, ...table },
};
