import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { isolate, n, t } from "../../i18n";
import { explain, refusal } from "../../i18n/words";
import { Dialog } from "../../shared/Dialog";
import { attempt } from "../../shared/Toasts";
import type { Sent } from "../../shared/types";
import { type Line, needsALook, type Organiser, type Outcome, type TeamList, takenNames, useChecked } from "./preview";

export interface Entering extends Organiser {
  melee: boolean;
  /** Sends the names to `/list`, until it is answered. */
  enter: (body: Sent["CheckedNames"]) => Promise<unknown>;
  onClose: () => void;
}

interface Props extends Entering {
  list: TeamList;
  onBack: () => void;
  children: ComponentChildren;
}

export function ListPreview(props: Props) {
  const { list, melee, onClose } = props;
  const [edited, setEdited] = useState<{ of: TeamList; lines: Line[] }>();
  const [tries, setTries] = useState(0);
  const [busy, setBusy] = useState(false);
  const lines = edited?.of === list ? edited.lines : list.lines;
  const { check, outcomes, error, lines: asked } = useChecked(props, lines, tries);
  const looksOdd = (place: number) => needsALook(outcomes.get(place), asked?.[place]?.name);

  // Lines to look at come first. The order is then kept, so that none moves away while it is corrected.
  const settled = asked === list.lines || edited?.of === list;
  const order = useMemo(() => {
    const urgency = (place: number) =>
      settled && typeof outcomes.get(place) === "object"
        ? 2
        : Number(!!lines[place]?.doubt || (settled && looksOdd(place)));
    return [...lines.keys()].sort((one, other) => urgency(other) - urgency(one));
  }, [list, settled]);

  const names = takenNames(lines);
  const faults = check?.names.filter((name) => typeof name !== "string").length ?? 0;
  const surplus = check ? names.length - check.room : 0;
  const repeats = lines.filter(({ doubt }) => doubt === "entered").length;
  const change = (place: number, changes: Partial<Line>) =>
    setEdited({ of: list, lines: lines.map((line, at) => (at === place ? { ...line, ...changes } : line)) });
  const enter = async () => {
    setBusy(true);
    if (await attempt(props.enter({ names, seal: check?.seal ?? "" }))) return onClose();
    setBusy(false);
    setTries(tries + 1);
  };

  const footer = (
    <div class="row wrapping list-actions">
      <p class="error" role="status">
        {error ? explain(error) : faults ? t("list.faults", { count: faults }) : ""}
        {surplus > 0 && ` ${t("list.surplus", { count: surplus })}`}
      </p>
      <button type="button" class="button" onClick={props.onBack}>
        {t("list.back")}
      </button>
      {error ? (
        <button type="button" class="button primary" onClick={() => setTries(tries + 1)}>
          {t("list.retry")}
        </button>
      ) : (
        <button
          type="button"
          class="button primary"
          data-do="enter-list"
          disabled={busy || asked !== lines || !names.length || faults > 0 || surplus > 0}
          onClick={enter}
        >
          {t(melee ? "list.enter.melee" : "list.enter", { count: names.length })}
        </button>
      )}
    </div>
  );
  return (
    <Dialog title={t("list.title")} class="team-list" onClose={onClose} footer={footer}>
      <div class="stack">
        {props.children}
        {list.cut && <p class="confirming">{t("list.cut")}</p>}
        {repeats > 0 && <p class="confirming">{t("list.repeats", { count: repeats })}</p>}
        <p class="help">{t("list.preview")}</p>
        <ul class="list-lines">
          {order.map((place) => (
            <LineRow
              key={place}
              line={lines[place] as Line}
              outcome={lines[place]?.taken && looksOdd(place) ? outcomes.get(place) : undefined}
              onChange={(changes) => change(place, changes)}
            />
          ))}
        </ul>
      </div>
    </Dialog>
  );
}

function LineRow(props: { line: Line; outcome?: Outcome; onChange: (changes: Partial<Line>) => void }) {
  const { line, outcome, onChange } = props;
  const { number, name, taken, doubt, text } = line;
  return (
    <li class={doubt || outcome ? "doubtful" : undefined} data-line={number}>
      <label>
        <input
          type="checkbox"
          checked={taken}
          aria-label={t("list.take", { number })}
          onChange={() => onChange({ taken: !taken })}
        />
        {n(number)}
      </label>
      <input
        type="text"
        dir="auto"
        value={name}
        aria-label={t("list.name", { number })}
        aria-invalid={typeof outcome === "object"}
        onInput={(event) => onChange({ name: event.currentTarget.value, taken: true })}
      />
      {doubt && (
        <p class="help">
          <b>{t(`list.doubt.${doubt}`)}</b> {text !== name && <bdi>{text}</bdi>}
        </p>
      )}
      {typeof outcome === "string" && <p class="help">{t("list.namesake", { name: isolate(outcome) })}</p>}
      {typeof outcome === "object" && <p class="error">{refusal(outcome.reason, outcome.params, outcome.message)}</p>}
    </li>
  );
}
