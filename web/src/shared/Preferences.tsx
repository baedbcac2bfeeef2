import { HAND_ORDERS } from "../cards/sorting";
import { LANGUAGES, language, t, tCode } from "../i18n";
import { canVibrate } from "../table/vibration";
import { Choice, Switch } from "./fields";
import { type Settings, settings } from "./settings";
import { setup } from "./setup";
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

export function LevelChoice({ level, onChange }: { level: string; onChange: (level: string) => unknown }) {
  return (
    <Choice
      label={t("settings.level")}
      value={level}
      values={setup.levels}
      name={(each) => tCode("level", each)}
      onChange={onChange}
    />
  );
}

type BotChanges = Partial<Pick<Settings, "pace" | "level">>;

/** A table's pace and level. The next table starts from them too. */
export function BotSettings(props: { pace: Pace; level: string; onChange: (changes: BotChanges) => unknown }) {
  const change = (changes: BotChanges) => {
    settings.update(changes);
    return props.onChange(changes);
  };
  return (
    <>
      <PaceChoice pace={props.pace} onChange={(pace) => change({ pace })} />
      <LevelChoice level={props.level} onChange={(level) => change({ level })} />
    </>
  );
}
