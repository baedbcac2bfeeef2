import { useRef } from "preact/hooks";
import { n, t } from "../i18n";
import { explain, refusal } from "../i18n/words";
import { isLocal } from "../offline/ids";
import { useOnItsOwn } from "../offline/reach";
import { Dialog } from "../shared/Dialog";
import { sideOf } from "../shared/seats";
import type { FormProps } from "./Forms";
import { FORESEEN, questionOf } from "./foresight";
import { RulesFields } from "./RulesFields";
import { rowsOf } from "./rows";
import { sameRuling } from "./ruling";
import { isRefusal } from "./sender";
import { useTrial } from "./trial";
import type { RulesWork, Sheet } from "./types";
import { TEAMS } from "./words";

/** Changes a sheet's rules, and first shows what that does to its totals. The browser's own house rules stay. */
export function RulesDialog({ keeper, sheet, work, onChange, onSaved, onClose }: FormProps<RulesWork>) {
  const { ruling } = work;
  const { rules } = ruling;
  const when = `${keeper.status.get()} ${sheet.version}`;
  const here = useOnItsOwn() && !isLocal(keeper.id);
  const path = here ? FORESEEN : `/page/sheets/${keeper.id}/rescored`;
  const body = here ? questionOf({ ...sheet, rules }, rowsOf(sheet, keeper.unsent)) : { rules };
  const tried = useTrial<Sheet>(path, body, when);
  // The last answer stays until the next comes, so that the options beneath it do not jump at each tap.
  const last = useRef<Sheet | undefined>(undefined);
  if (tried) last.current = tried.answer;
  const unscored = last.current?.lines.flatMap(({ unscored, deal }) => (unscored ? { ...unscored, deal } : []));
  const problem = isRefusal(tried?.error) ? explain(tried?.error) : "";
  const save = () => {
    keeper.changeRules(ruling);
    onSaved();
  };
  const footer = (
    <div class="saving">
      <p role="status" class={problem ? "error" : undefined}>
        {problem || (tried?.error !== undefined && <span class="help">{t("sheet.rescored_later")}</span>)}
        {tried?.answer && (
          <>
            {unscored?.length ? (
              <span class="error">{t("sheet.left_out", { count: unscored.length })}</span>
            ) : (
              <span class="help">{t("sheet.new_totals")}</span>
            )}
            {TEAMS.map((team) => (
              <b key={team} class={sideOf(team, null)}>
                {n((tried.answer as Sheet).totals[team])}
              </b>
            ))}
          </>
        )}
      </p>
      <button
        type="button"
        class="button primary"
        data-do="save"
        disabled={!tried || problem !== "" || sameRuling(ruling, sheet)}
        onClick={save}
      >
        {t("sheet.save")}
      </button>
    </div>
  );
  return (
    <Dialog class="sheet-rules" title={t("sheet.rules_title")} onClose={onClose} footer={footer}>
      <div class="stack">
        <p class="help">{t("sheet.rules_help")}</p>
        <RulesFields now={sheet} ruling={ruling} onChange={(ruling) => onChange({ ...work, ruling })}>
          {unscored?.length ? (
            <div class="verdict left-out">
              <p>{t("sheet.will_not_count")}</p>
              <ul>
                {unscored.map(({ deal, reason, params }) => (
                  <li key={deal} class="error">
                    {t("news.by", { name: t("result.deal", { number: deal }), words: refusal(reason, params) })}
                  </li>
                ))}
              </ul>
            </div>
          ) : null}
        </RulesFields>
      </div>
    </Dialog>
  );
}
