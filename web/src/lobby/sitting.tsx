import { useId, useRef, useState } from "preact/hooks";
import { t } from "../i18n";
import { loadMe } from "../players/me";
import { sitDown } from "../shared/claims";
import { ownName } from "../shared/fields";
import { myTables } from "../shared/myTables";
import { settings } from "../shared/settings";
import { useServerNow } from "../shared/setup";
import { useValue } from "../shared/store";
import { attempt } from "../shared/Toasts";
import type { Seat } from "../shared/types";
import { useTable } from "../table/context";

/** Seconds until this seated guest may act for a host who has gone. It is null for anyone else, or if none has. */
export function useHostWait(): number | null {
  const { view } = useTable();
  const { host_away_since: since, absence } = view.page;
  const now = useServerNow(since !== null);
  return view.seat === null || since === null ? null : Math.max(0, Math.ceil(since + absence - now));
}

/** Whether to offer the host's buttons. The server checks this again. */
export function useMayHost(): boolean {
  const { view } = useTable();
  return useHostWait() === 0 || view.host;
}

export type Sitting = ReturnType<typeof useSitting>;

/** Lets a visitor take a chair. If they have typed no name, it moves the focus to the name field instead. */
export function useSitting() {
  const { view } = useTable();
  const field = useRef<HTMLInputElement>(null);
  const [nameless, setNameless] = useState(false);
  /** The chair that has been asked for, until the server answers. */
  const claimed = useValue(myTables)[view.id]?.claim?.seat;
  const sit = (seat: Seat) => {
    const name = settings.get().name.trim();
    setNameless(!name);
    if (!name) field.current?.focus();
    else attempt(sitDown(view, seat, name).then(() => loadMe().catch(() => {})));
  };
  return { field, nameless, claimed, sit };
}

export function NameField({ sitting }: { sitting: Sitting }) {
  const id = useId();
  const { name } = settings.get();
  const missing = sitting.nameless && !name.trim();
  return (
    <div class="name-field">
      <label class="label" for={id}>
        {t("lobby.name")}
      </label>
      <input
        id={id}
        ref={sitting.field}
        aria-invalid={missing}
        aria-describedby={`${id}-help`}
        {...ownName(name, (name) => settings.update({ name }))}
      />
      <p id={`${id}-help`} class={missing ? "error" : "help"} aria-live="polite">
        {sitting.claimed
          ? t("lobby.sitting_at", { seat: t(`seat.${sitting.claimed}`) })
          : t(missing ? "lobby.name_first" : "lobby.name_help")}
      </p>
    </div>
  );
}
