import { useId } from "preact/hooks";
import { t } from "../i18n";
import { useValue } from "../shared/store";
import { GAMES, type Game } from "./games";
import { chooseGame, houseRules, lastGame } from "./houseRules";
import { gameName } from "./words";

export function GameChoice({ chosen, choose }: { chosen: Game; choose: (game: Game) => void }) {
  const id = useId();
  return (
    <fieldset class="segments games" aria-label={t("group.game")}>
      {GAMES.map((game) => (
        <label key={game} class={game === chosen ? "chosen" : undefined} data-game={game}>
          <input type="radio" name={id} checked={game === chosen} onChange={() => choose(game)} />
          {gameName(game)}
        </label>
      ))}
    </fieldset>
  );
}

/** Chooses the game for every page of this browser. */
export function GameSwitch() {
  useValue(houseRules);
  return <GameChoice chosen={lastGame()} choose={chooseGame} />;
}
