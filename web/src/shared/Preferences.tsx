import { HAND_ORDERS } from "../cards/sorting";
import { LANGUAGES, language, t, tCode } from "../i18n";
import { canVibrate } from "../table/vibration";
import { Choice, Switch } from "./fields";
import { type Settings, settings } from "./settings";
import { localLevel, setup } from "./setup";
import type { Pace } from "./types";

const PACES: Pace[] = ["slow", "normal", "fast", "instant"];
const SWITCHES = [
  "twoTaps",
  "autoplay",
  "runningCount",
  "clockwise",
  "largePack",
  "fourColours",
  "sound",
  "vibration",
] as const;

export function LanguageChoice() {
  return (
    <Choice
      label={t("settings.language")}
      value={language()}
      values={Object.keys(LANGUAGES)}
      name={(code) => LANGUAGES[code] ?? code}
      onChange={(code) => settings.update({ language: code })}
    />
  );
}

/** The settings that affect only this browser, and not the table. */
export function Preferences() {
  return (
    <>
      <Choice
        label={t("settings.handOrder")}
        value={settings.get().handOrder}
        values={HAND_ORDERS}
        name={(order) => t(`settings.handOrder.${order}`)}
        onChange={(handOrder) => settings.update({ handOrder })}
      />
      {SWITCHES.filter((name) => name !== "vibration" || canVibrate()).map((name) => (
        <Switch
          key={name}
          label={t(`settings.${name}`)}
          help={t(`settings.${name}.help`)}
          on={settings.get()[name]}
          onChange={(on) => settings.update({ [name]: on })}
        />
      ))}
      <LanguageChoice />
    </>
  );
}

export function PaceChoice({ pace, onChange }: { pace: Pace; onChange: (pace: Pace) => unknown }) {
  return (
    <Choice
      label={t("settings.pace")}
      value={pace}
      values={PACES}
      name={(each) => t(`pace.${each}`)}
      onChange={onChange}
    />
  );
}

interface LevelProps {
  level: string;
  /** Whether the bots play in this browser. */
  local?: boolean;
  onChange: (level: string) => unknown;
}

export function LevelChoice({ level, local, onChange }: LevelProps) {
  return (
    <Choice
      label={t("settings.level")}
      help={local ? t("device.levels") : undefined}
      value={local ? localLevel(level) : level}
      values={local ? setup.local_levels : setup.levels}
      name={(each) => tCode("level", each)}
      onChange={onChange}
    />
  );
}

type BotChanges = Partial<Pick<Settings, "pace" | "level">>;

/** A table's pace and level. The next table starts from them too. */
export function BotSettings(props: {
  pace: Pace;
  level: string;
  local?: boolean;
  onChange: (changes: BotChanges) => unknown;
}) {
  const change = (changes: BotChanges) => {
    settings.update(changes);
    return props.onChange(changes);
  };
  return (
    <>
      <PaceChoice pace={props.pace} onChange={(pace) => change({ pace })} />
      <LevelChoice level={props.level} local={props.local} onChange={(level) => change({ level })} />
    </>
  );
}
