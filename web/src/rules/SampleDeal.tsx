import { useEffect, useRef, useState } from "preact/hooks";
import { ContractLabel } from "../cards/labels";
import { n, t } from "../i18n";
import { combinationName, explain } from "../i18n/words";
import { Failure } from "../shared/api";
import { Scroller } from "../shared/Dialog";
import { sideOf } from "../shared/seats";
import type { Result, Rules, Sent, Team } from "../shared/types";
import { useTrial } from "../sheet/trial";
import { SideNames, Working } from "../table/results/Working";

type Sample = Sent["Sample"];

const RETRY_MS = 3000;

/** One deal as the server scores it under these rules. It opens to show the working. */
export function SampleDeal({ rules }: { rules: Rules }) {
  const [tries, setTries] = useState(0);
  const tried = useTrial<Sample>("/page/rules/sample", rules, tries);
  useEffect(() => {
    if (!(tried?.error instanceof Failure && tried.error.temporary)) return;
    const timer = setTimeout(() => setTries(tries + 1), RETRY_MS);
    return () => clearTimeout(timer);
  }, [tried]);
  // The last answer stays until the next comes, so that the options beneath it do not jump at each tap.
  const last = useRef(tried);
  if (tried) last.current = tried;
  const { answer, error } = last.current ?? {};
  const sides = { NS: t("sample.takers"), EW: t("sample.defenders") };
  return (
    <details class="sample-deal" aria-busy={!tried}>
      <summary>
        <span class="sample-lines" aria-live="polite">
          <span class="sample-title">
            <b>{t("sample.title")}</b>
            {/* A take has no number and no coinche, so it needs no telling. */}
            {answer?.result.contract?.coinched && <ContractLabel contract={answer.result.contract} />}
          </span>
          {answer ? (
            <>
              <span class="sample-outcome">{outcome(answer.result)}</span>
              <Side sample={answer} team="NS" name={sides.NS} />
              <Side sample={answer} team="EW" name={sides.EW} />
            </>
          ) : (
            <span class="help">{error !== undefined && explain(error)}</span>
          )}
        </span>
      </summary>
      {answer && (
        <SideNames.Provider value={sides}>
          <Scroller label={t("result.working")}>
            <Working result={answer.result} />
          </Scroller>
        </SideNames.Provider>
      )}
    </details>
  );
}

function outcome({ made, held }: Result): string {
  return held ? t("sample.held", { held }) : t(made ? "result.made" : "result.failed");
}

function Side({ sample: { entry, result }, team, name }: { sample: Sample; team: Team; name: string }) {
  const run = entry.announcements?.[team];
  const won = [
    n(entry.points?.[team] ?? 0),
    ...(entry.belotes?.[team] ? [t("line.belote")] : []),
    ...(run ? [combinationName({ kind: "run", points: run })] : []),
  ];
  return (
    <>
      <span>{t("sample.side", { name, won: won.join(" + ").toLowerCase() })}</span>
      <b class={`sample-score ${sideOf(team, null)}`}>{n(result.scores[team])}</b>
    </>
  );
}
