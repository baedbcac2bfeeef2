import { openMatch } from "../home/openMatch";
import { t } from "../i18n";
import { OpeningButton } from "../offline/OpeningButton";
import { addressOf } from "../shared/addresses";
import { useLeaving } from "../shared/leaving";
import { useTable } from "../table/context";
import { say } from "./wording";

/** The ways on from the guided deal: a match against bots under the rules just learnt, or the home page. */
export function FirstMatch() {
  const { view } = useTable();
  const [opening, leave] = useLeaving();
  const play = () => leave(openMatch(true, view.rules));
  return (
    <>
      <a class="button" href={addressOf("/")}>
        {t("common.home")}
      </a>
      <OpeningButton class="button primary" data-do="match" disabled={opening} onClick={play}>
        {say(view.rules, "lesson.match")}
      </OpeningButton>
    </>
  );
}
