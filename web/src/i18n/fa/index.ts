import explanations from "./explanations.json";
import options from "./options.json";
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
import reasons from "./reasons.json";
import coachRefusals from "./refusals/coach.json";
import gameRefusals from "./refusals/game.json";
import recordsRefusals from "./refusals/records.json";
import serverRefusals from "./refusals/server.json";
import sheetsRefusals from "./refusals/sheets.json";
import tablesRefusals from "./refusals/tables.json";

export const fa = {
  page: { ...coach, ...common, ...conventions, ...game, ...home, ...learn, ...lobby, ...results, ...sheet, ...table },
  refusals: {
    ...coachRefusals,
    ...gameRefusals,
    ...recordsRefusals,
    ...serverRefusals,
    ...sheetsRefusals,
    ...tablesRefusals,
  },
  options,
  reasons,
  explanations,
};
