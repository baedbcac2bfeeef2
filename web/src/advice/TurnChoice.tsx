import { t, tCode } from "../i18n";
import { Choice } from "../shared/fields";

/** When someone speaks in Belote. The first to speak has place 1, and the dealer place 4. */
export interface Turn {
  place: number;
  round: number;
}

const OPENING: Turn = { place: 1, round: 1 };

export function placeName(place: number): string {
  return tCode("take_advice.place", String(place));
}

export function roundName(round: number): string {
  return tCode("take_advice.round", String(round));
}

interface Props {
  turn: Turn | null;
  /** Whether calls are typed. Until a place or a round is chosen, those settle both. */
  fromCalls: boolean;
  onChange: (turn: Turn) => void;
}

export function TurnChoice({ turn, fromCalls, onChange }: Props) {
  const shown = turn ?? (fromCalls ? null : OPENING);
  const change = (part: Partial<Turn>) => onChange({ ...OPENING, ...turn, ...part });
  return (
    <>
      <Choice
        label={t("take_advice.place")}
        value={shown?.place ?? 0}
        values={[1, 2, 3, 4]}
        name={placeName}
        onChange={(place) => change({ place })}
      />
      <Choice
        label={t("take_advice.round")}
        value={shown?.round ?? 0}
        values={[1, 2]}
        name={roundName}
        onChange={(round) => change({ round })}
      />
    </>
  );
}
