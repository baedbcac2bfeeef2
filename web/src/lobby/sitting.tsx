import { useId, useRef, useState } from "preact/hooks";
import { t } from "../i18n";
import { sitDown } from "../shared/myTables";
import { settings } from "../shared/settings";
import { setup, useServerNow } from "../shared/setup";
import { attempt } from "../shared/Toasts";
import type { Seat } from "../shared/types";
import { useTable } from "../table/context";

/**
 * Whether to offer the host's buttons: to the host, or to anyone seated once the host has been away for a while. The
 * server checks this again.
 */
export function useMayHost(): boolean {
  const { view } = useTable();
  const { host_away_since: since, absence } = view.page;
  const now = useServerNow(since !== null);
  return view.host || (view.seat !== null && since !== null && now >= since + absence);
}

/** Lets a visitor take a chair. If they have typed no name, it moves the focus to the name field instead. */
export function useSitting() {
  const { view } = useTable();
  const field = useRef<HTMLInputElement>(null);
  const sitting = useRef(false);
  const [nameless, setNameless] = useState(false);
  const sit = async (seat: Seat) => {
    const name = settings.get().name.trim();
    setNameless(!name);
    if (!name) return field.current?.focus();
    // Two quick taps must not take two chairs.
    if (sitting.current) return;
    sitting.current = true;
    await attempt(sitDown(view, seat, name));
    setTimeout(() => {
      sitting.current = false;
    }, 500);
  };
  return { field, nameless, sit };
}

export function NameField({ sitting }: { sitting: ReturnType<typeof useSitting> }) {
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
        type="text"
        dir="auto"
        autocomplete="nickname"
        value={name}
        maxLength={setup.name_characters}
        aria-invalid={missing}
        aria-describedby={`${id}-help`}
        onInput={(event) => settings.update({ name: event.currentTarget.value })}
      />
      <p id={`${id}-help`} class={missing ? "error" : "help"} aria-live="polite">
        {t(missing ? "lobby.name_first" : "lobby.name_help")}
      </p>
    </div>
  );
}
