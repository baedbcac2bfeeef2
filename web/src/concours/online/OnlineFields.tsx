// The terms of an online concours, as its organiser sets them.
import { useState } from "preact/hooks";
import { t } from "../../i18n";
import { Choice, Switch } from "../../shared/fields";
import type { Sent } from "../../shared/types";
import { NumberField } from "../desk/NumberField";
import { serverNow } from "../following";

export type Online = Required<Sent["Online"]>;

const USUAL_PAUSE = 120;
const MOST_PAUSE_MINUTES = 7 * 24 * 60;

export const USUAL_ONLINE: Online = {
  duplicate: false,
  pace: "normal",
  clock: 30,
  patience: 600,
  starts_at: null,
  pause: USUAL_PAUSE,
  listed: false,
  weekly: false,
  zone: "UTC",
};

interface Props {
  online: Online;
  onChange: (online: Online) => void;
}

/** The time as a `datetime-local` input has it, in this browser's zone. */
function localTime(time: number): string {
  return new Date(1000 * time - 60_000 * new Date(1000 * time).getTimezoneOffset()).toISOString().slice(0, 16);
}

/** What can no longer change once a round has been drawn. */
export function OnlineStart({ online, onChange }: Props) {
  const [text, setText] = useState(online.starts_at === null ? "" : localTime(online.starts_at));
  const [edited, setEdited] = useState(false);
  const type = (typed: string) => {
    setText(typed);
    setEdited(true);
    onChange({
      ...online,
      starts_at: Date.parse(typed) / 1000 || null,
      zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    });
  };
  return (
    <>
      <label class="start-time">
        <span class="label">{t("online.start")}</span>
        <input
          type="datetime-local"
          name="start"
          value={text}
          // A time that has passed would start the concours as soon as two teams had entered.
          min={edited ? localTime(serverNow()) : undefined}
          required={online.listed || online.weekly}
          onInput={(event) => type(event.currentTarget.value)}
        />
        <span class="help">{t("online.start.help")}</span>
      </label>
      <Switch
        label={t("online.duplicate")}
        help={t("online.duplicate.help")}
        on={online.duplicate}
        onChange={(duplicate) => onChange({ ...online, duplicate })}
      />
    </>
  );
}

export function OnlineDetails({ online, onChange }: Props) {
  const set = (changes: Partial<Online>) => onChange({ ...online, ...changes });
  const flag = (name: "listed" | "weekly") => (
    <Switch
      label={t(`online.${name}`)}
      help={t(`online.${name}.help`)}
      on={online[name]}
      onChange={(on) => set({ [name]: on })}
    />
  );
  return (
    <div class="stack online-details">
      {flag("listed")}
      {flag("weekly")}
      <Switch
        label={t("online.automatic")}
        help={t("online.automatic.help")}
        on={online.pause !== null}
        onChange={(on) => set({ pause: on ? USUAL_PAUSE : null })}
      />
      {online.pause !== null && (
        <NumberField
          name="pause"
          label={t("online.pause")}
          min={0}
          max={MOST_PAUSE_MINUTES}
          value={Math.round(online.pause / 60)}
          onChange={(minutes) => set({ pause: 60 * (minutes ?? 0) })}
        />
      )}
      <NumberField
        name="clock"
        label={t("online.clock")}
        help={t("online.clock.help")}
        max={600}
        value={Math.ceil(online.clock)}
        onChange={(clock) => clock && set({ clock })}
      />
      <Choice<Online["pace"]>
        label={t("online.pace")}
        value={online.pace}
        values={["slow", "normal", "fast", "instant"]}
        name={(pace) => t(`pace.${pace}`)}
        onChange={(pace) => set({ pace })}
      />
    </div>
  );
}
