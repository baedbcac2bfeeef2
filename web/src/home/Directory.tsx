import { useState } from "preact/hooks";
import { PublicConcours } from "../concours/online/Listings";
import { t } from "../i18n";
import { me } from "../players/me";
import { useListed, usePlaces } from "../players/places";
import { addressOf } from "../shared/addresses";
import { useFetched, usePolled } from "../shared/fetched";
import { Icon, type IconName } from "../shared/Icon";
import { useValue } from "../shared/store";
import type { Sent } from "../shared/types";
import { Learn } from "./Learn";
import { MySheets, SendingSheets } from "./MySheets";
import { PublicTables } from "./PublicTables";

const PUBLIC_TABLES_MS = 10_000;

/** Everything that is one tap away. Entries that may be absent come last, so that their arrival moves no other. */
export function Directory({ showTables }: { showTables: () => void }) {
  const [dialog, setDialog] = useState<"sheets" | "learn" | "public" | "concours" | null>(null);
  const player = useValue(me);
  const [puzzles] = useFetched<Sent["DuePuzzles"]>(player && "/page/puzzles", player);
  const [places, hasTables, hasSheets] = [usePlaces(), useListed("tables").length > 0, useListed("sheets").length > 0];
  const polled = usePolled<Sent["ListingShape"][]>("/page/tables", PUBLIC_TABLES_MS);
  const listed = polled ?? [];
  const coming = useFetched<Sent["ListedConcours"][]>("/page/listed-concours")[0] ?? [];
  const tablesMayCome = player && !places && !hasTables;
  const due = puzzles?.due ?? 0;
  const close = () => setDialog(null);
  return (
    <>
      <nav class="directory">
        <a href="/progress">
          <Entry icon="chart" name={t("progress.title")} note={due > 0 && t("home.puzzles", { count: due })} />
        </a>
        <a href="/leaderboard">
          <Entry icon="podium" name={t("leaderboard.title")} />
        </a>
        <button type="button" data-open="learn" onClick={() => setDialog("learn")}>
          <Entry icon="book" name={t("home.learn")} />
        </button>
        {/* Without keys, a button that has the focus could be reused for the entry that arrives before it. */}
        {hasSheets ? (
          <button key="sheets" type="button" data-open="sheets" onClick={() => setDialog("sheets")}>
            <Entry icon="pencil" name={t("home.score")} />
          </button>
        ) : (
          <a href={addressOf("/sheet")}>
            <Entry icon="pencil" name={t("home.score")} />
          </a>
        )}
        <a href="/concours">
          <Entry icon="people" name={t("desk.concours")} />
        </a>
        {hasTables && (
          <button key="tables" type="button" data-open="tables" onClick={showTables}>
            <Entry icon="cards" name={t("matches.title")} />
          </button>
        )}
        {listed.length > 0 && !tablesMayCome && (
          <button key="public" type="button" data-open="public" onClick={() => setDialog("public")}>
            <Entry icon="globe" name={t("public.title")} note={t("public.open", { count: listed.length })} />
          </button>
        )}
        {coming.length > 0 && polled && !tablesMayCome && (
          <button key="concours" type="button" data-open="concours" onClick={() => setDialog("concours")}>
            <Entry
              icon="calendar"
              name={t("online.public")}
              note={t("online.public.count", { count: coming.length })}
            />
          </button>
        )}
      </nav>
      {dialog === "concours" && <PublicConcours listed={coming} onClose={close} />}
      {dialog === "learn" && <Learn onClose={close} />}
      {dialog === "public" && <PublicTables tables={listed} onClose={close} />}
      {dialog === "sheets" ? <MySheets onClose={close} /> : <SendingSheets />}
    </>
  );
}

function Entry({ icon, name, note }: { icon: IconName; name: string; note?: string | false }) {
  return (
    <>
      <Icon name={icon} />
      <span>
        {name} {note && <small>{note}</small>}
      </span>
    </>
  );
}
