import { useRef, useState } from "preact/hooks";
import { isolate, t } from "../../i18n";
import { dayOf } from "../../i18n/dates";
import { explain } from "../../i18n/words";
import { useFetched } from "../../shared/fetched";
import { Icon } from "../../shared/Icon";
import { PageHeader } from "../../shared/PageHeader";
import { useValue } from "../../shared/store";
import type { Sent } from "../../shared/types";
import { myConcours } from "../links";
import { NewConcours } from "./NewConcours";
import { importConcours } from "./opening";

export function StartPage() {
  const [ready, notice] = useFetched<Record<string, Sent["ConcoursChoice"]>>("/page/concours/choices");
  return (
    <main class="desk starting">
      <PageHeader title={t("desk.concours")} />
      <Mine />
      {ready ? <NewConcours ready={ready} /> : <p role="status">{notice}</p>}
      {ready && <Import />}
    </main>
  );
}

/** The concours that this browser runs or plays in, the latest first. */
function Mine() {
  const mine = Object.entries(useValue(myConcours)).sort(([, one], [, other]) => other.visited - one.visited);
  if (!mine.length) return null;
  return (
    <section class="paper panel">
      <h2>{t("desk.mine")}</h2>
      <ul class="listing my-concours">
        {mine.map(([id, { name, visited, desk }]) => (
          <li key={id}>
            <p>
              <bdi>{name}</bdi>
              <span class="help">{dayOf(visited / 1000)}</span>
            </p>
            <a class="button" href={`/concours/${id}${desk ? "/desk" : ""}`}>
              {t("desk.open")} <span class="unseen">{name}</span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Import() {
  const picker = useRef<HTMLInputElement>(null);
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<{ file: string; cause: unknown } | null>(null);
  const read = async (input: HTMLInputElement) => {
    const file = input.files?.[0];
    setError(null);
    setBusy(true);
    if (file) await importConcours(file).catch((cause) => setError({ file: file.name, cause }));
    setBusy(false);
    input.value = "";
  };
  return (
    <section class="paper panel stack">
      <p>{t("desk.import.help")}</p>
      <button type="button" class="button" disabled={busy} onClick={() => picker.current?.click()}>
        <Icon name="upload" /> {t(busy ? "desk.sending" : "desk.import")}
      </button>
      <input ref={picker} type="file" hidden onChange={(event) => read(event.currentTarget)} />
      {error && (
        <p class="error" role="alert">
          {t("rules.import_failed", { file: isolate(error.file), cause: explain(error.cause) })}
        </p>
      )}
    </section>
  );
}
