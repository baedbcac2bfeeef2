import { useRef, useState } from "preact/hooks";
import { isolate, t } from "../i18n";
import { explain } from "../i18n/words";
import { rulesAddress } from "../learn/address";
import { LessonButton } from "../learn/Lesson";
import { useOnItsOwn } from "../offline/reach";
import { Warnings, warningsOf } from "../review/warnings";
import { gameOf } from "../rules/games";
import { houseRules, inFull } from "../rules/houseRules";
import { Failure, request } from "../shared/api";
import { Dialog } from "../shared/Dialog";
import { Icon } from "../shared/Icon";
import { setup } from "../shared/setup";
import { useValue } from "../shared/store";
import type { Sent } from "../shared/types";

const UPLOAD_MS = 60_000;

async function review(file: File): Promise<void> {
  if (file.size > setup.record_bytes) throw new Failure(413, "", "file_too_large", { kib: setup.record_bytes >> 10 });
  const { source } = await request<Sent["Upload"]>("POST", "/page/records", {
    body: file,
    patience: UPLOAD_MS,
    retry: true,
  });
  location.assign(`/review/${source}`);
}

export function Learn({ onClose }: { onClose: () => void }) {
  const rules = inFull(useValue(houseRules).current);
  const alone = useOnItsOwn();
  const picker = useRef<HTMLInputElement>(null);
  const [error, setError] = useState<{ file: string; cause: unknown } | null>(null);
  const read = async (input: HTMLInputElement) => {
    const file = input.files?.[0];
    setError(null);
    if (file) await review(file).catch((cause) => setError({ file: file.name, cause }));
    input.value = "";
  };
  return (
    <Dialog class="learn" title={t("home.learn")} onClose={onClose}>
      <div class="stack">
        <a class="button" href={rulesAddress(rules)}>
          <Icon name="book" /> {t("guide.title")}
        </a>
        <LessonButton rules={rules} />
        {alone ? (
          <p class="help">{t("away.coach")}</p>
        ) : (
          <>
            <a class="button" href="/advice">
              <Icon name="bulb" /> {t(gameOf(rules) === "belote" ? "take_advice.title" : "advice.title")}
            </a>
            <button type="button" class="button" onClick={() => picker.current?.click()}>
              <Icon name="upload" /> {t("review.upload")}
            </button>
          </>
        )}
        <input ref={picker} type="file" name="record" hidden onChange={(event) => read(event.currentTarget)} />
        {error && (
          <p class="error" role="alert">
            {t("news.by", { name: isolate(error.file), words: explain(error.cause) })}
          </p>
        )}
        <Warnings of={warningsOf(error?.cause)} />
      </div>
    </Dialog>
  );
}
