import { useState } from "preact/hooks";
import { t } from "../i18n";
import { send } from "../shared/api";
import { download } from "../shared/download";
import { Question } from "../shared/Question";
import { attempt } from "../shared/Toasts";
import { erase } from "./erasing";

/** As long as the server gives a download. */
const DOWNLOAD_MS = 30 * 60_000;

async function downloadData(): Promise<void> {
  const answer = await send("GET", "/page/me/data", { patience: DOWNLOAD_MS });
  download("coinche-player.json", await answer.text());
}

export function YourData({ id }: { id: string }) {
  const [step, setStep] = useState<"idle" | "downloading" | "asking" | "erasing">("idle");
  const run = async (during: typeof step, work: () => Promise<void>) => {
    setStep(during);
    await attempt(work());
    setStep("idle");
  };
  const busy = step === "downloading" || step === "erasing";
  return (
    <section class="paper panel stack" aria-labelledby="your-data">
      <div>
        <h2 id="your-data">{t("data.title")}</h2>
        <p class="help">{t("data.help")}</p>
      </div>
      <button type="button" class="button" disabled={busy} onClick={() => run("downloading", downloadData)}>
        {t(step === "downloading" ? "data.downloading" : "data.download")}
      </button>
      <button type="button" class="button" disabled={busy} onClick={() => setStep("asking")}>
        {t(step === "erasing" ? "data.erasing" : "data.erase")}
      </button>
      {step === "asking" && (
        <Question
          title={t("data.erase_title")}
          text={t("data.erase_text")}
          yes={t("data.erase_yes")}
          onAnswer={(yes) => (yes ? run("erasing", () => erase(id)) : setStep("idle"))}
        />
      )}
    </section>
  );
}
