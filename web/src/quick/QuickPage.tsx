import { useEffect, useMemo, useState } from "preact/hooks";
import { JoinByCode } from "../home/JoinByCode";
import { t } from "../i18n";
import { goTo } from "../shared/addresses";
import { useFetched } from "../shared/fetched";
import { PageHeader } from "../shared/PageHeader";
import { useValue } from "../shared/store";
import type { Sent } from "../shared/types";
import { Choosing, Invited } from "./Entering";
import { Waiting } from "./Waiting";
import { Waiter, type Wanted } from "./waiter";

export function QuickPage() {
  const waiter = useMemo(() => new Waiter(), []);
  const { place, wait, ended } = useValue(waiter);
  return (
    <main class="study narrow quick">
      <PageHeader title={t("quick.title")} />
      {ended && (
        <p class="verdict" role="alert">
          {t(ended.partner ? "quick.ended.partner" : "quick.ended")}
        </p>
      )}
      {!place ? <Entrance waiter={waiter} /> : wait ? <Waiting waiter={waiter} wait={wait} /> : <Loading />}
    </main>
  );
}

function Loading({ text = t("connection.opening") }: { text?: string }) {
  return (
    <p class="paper panel" role="status">
      {text}
    </p>
  );
}

function Entrance({ waiter }: { waiter: Waiter }) {
  const [mine, problem] = useFetched<Sent["QuickTable"]>("/page/quick/table");
  const code = useInvitationCode();
  const enter = (wanted: Wanted) => waiter.enter(wanted);
  if (!mine) return <Loading text={problem} />;
  if (mine.table) return <Unfinished table={mine.table} />;
  if (code) return <Invited code={code} enter={enter} />;
  return (
    <>
      <Choosing enter={enter} />
      <JoinByCode />
    </>
  );
}

/** A friend's code comes after the #, which browsers never send, so no log records it. */
function useInvitationCode(): string | null {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const note = () => setHash(location.hash);
    addEventListener("hashchange", note);
    return () => removeEventListener("hashchange", note);
  }, []);
  return new URLSearchParams(hash.slice(1)).get("with");
}

function Unfinished({ table }: { table: string }) {
  return (
    <section class="paper panel stack">
      <h2>{t("quick.unfinished")}</h2>
      <p class="help">{t("quick.unfinished.help")}</p>
      <button type="button" class="button primary" onClick={() => goTo(`/t/${table}`)}>
        {t("quick.go_back")}
      </button>
    </section>
  );
}
