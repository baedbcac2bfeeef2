import { useId } from "preact/hooks";
import { t } from "../i18n";
import { useValue } from "../shared/store";
import { GAMES } from "./games";
import { chooseGame, houseRules, lastGame } from "./houseRules";
import { gameName } from "./words";

/** Chooses the game for every page of this browser. */
export function GameSwitch() {
  const id = useId();
  useValue(houseRules);
  return (
    <fieldset class="segments games" aria-label={t("group.game")}>
      {GAMES.map((game) => (
        <label key={game} class={game === lastGame() ? "chosen" : undefined} data-game={game}>
          <input type="radio" name={id} checked={game === lastGame()} onChange={() => chooseGame(game)} />
          {gameName(game)}
        </label>
      ))}
    </fieldset>
  );
}
