// What the player is told of the engine, and of whether the game will open with no network.
import { percent, t } from "../i18n";
import { Icon, type IconName } from "../shared/Icon";
import { useValue } from "../shared/store";
import { engine, startEngine } from "./engine";
import { fetchAgain, keeping } from "./keeping";
import { serverless } from "./mode";
import { storage, storageText } from "./storage";

interface Standing {
  state: "loading" | "ready" | "online" | "failed";
  text: string;
  retry?: () => void;
}

const ICONS: Record<Standing["state"], IconName> = {
  loading: "download",
  ready: "check",
  online: "globe",
  failed: "warning",
};
/** The share of the bar that the download fills. The rest is Python's start. */
const DOWNLOAD = 0.7;

/** From 0 to 1 while the game is being fetched or started, and otherwise null. */
function useProgress(): number | null {
  const [kept, running] = [useValue(keeping), useValue(engine)];
  if (kept.state === "fetching") return DOWNLOAD * kept.progress;
  if (running.phase === "loading" && kept.state !== "ready") return (DOWNLOAD * running.loaded) / (running.total || 1);
  if (running.phase === "starting") return DOWNLOAD + (1 - DOWNLOAD) * (running.done ?? 0);
  return running.phase === "loading" ? DOWNLOAD : null;
}

function tryAgain(): void {
  fetchAgain();
  if (engine.get().phase === "failed") startEngine();
}

/** Why nothing can be played or stored here just now, if that is so. */
export function useTrouble(): Standing | null {
  const [kept, running, { trouble }] = [useValue(keeping), useValue(engine), useValue(storage)];
  if (running.phase !== "failed") return trouble ? { state: "failed", text: storageText() } : null;
  if (running.cause === "old_browser") return { state: "failed", text: t("engine.old_browser") };
  const cause = running.cause === "not_kept" ? "kept.refused" : (`engine.${running.cause}` as const);
  return {
    state: "failed",
    text: t(kept.state === "failed" && kept.problem ? `kept.${kept.problem}` : cause),
    retry: tryAgain,
  };
}

function useStanding(): Standing {
  const [trouble, progress, { state, problem }] = [useTrouble(), useProgress(), keeping.get()];
  if (trouble) return trouble;
  if (state === "failed") return { state, text: t(`kept.${problem || "network"}`), retry: tryAgain };
  // Once its files are kept, the game opens with no network even if this page's engine is still starting.
  if (state === "ready") return { state, text: t("kept.ready") };
  if (progress === null && state === "unavailable") return { state: "online", text: t("kept.unavailable") };
  return { state: "loading", text: t("kept.fetching", { share: percent(Math.min(1, (progress ?? 0) / DOWNLOAD)) }) };
}

/** `holding` says that the player has something here to lose, and so should hear if the browser may clear it. */
export function StatusLine({ holding }: { holding: boolean }) {
  const { state, text, retry } = useStanding();
  const caveat = holding && state !== "failed" && storageText();
  return (
    <>
      <div
        class="offline-status"
        data-state={state}
        data-offline={keeping.get().state}
        data-engine={engine.get().phase}
      >
        <Icon name={ICONS[state]} />
        {/* A screen reader is told of the outcome, and not of each step towards it. */}
        <p role="status" aria-busy={state === "loading"}>
          {text}
        </p>
        {retry && <Retry onClick={retry} />}
      </div>
      {caveat && <p class="away-note">{caveat}</p>}
    </>
  );
}

export function Retry({ onClick }: { onClick: () => void }) {
  return (
    <button type="button" class="button" data-do="retry" onClick={onClick}>
      {t("kept.retry")}
    </button>
  );
}

/** A thin bar along the top of any page. On a served site, only the engine's own start shows it. */
export function LoadingBar() {
  const progress = useProgress();
  if (progress === null || (!serverless && engine.get().phase === "idle")) return null;
  return (
    <div
      class="loading-bar unprinted"
      role="progressbar"
      aria-label={t("connection.opening")}
      aria-valuenow={Math.round(100 * progress)}
      style={{ "--done": progress }}
    />
  );
}
