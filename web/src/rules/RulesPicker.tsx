import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { isolate, t, tCode } from "../i18n";
import { explain } from "../i18n/words";
import { Failure, request, send } from "../shared/api";
import { Dialog } from "../shared/Dialog";
import { download } from "../shared/download";
import { Confirmed, Form } from "../shared/fields";
import { Icon, IconButton } from "../shared/Icon";
import { setup } from "../shared/setup";
import { useValue } from "../shared/store";
import { attempt, toast } from "../shared/Toasts";
import type { Rules } from "../shared/types";
import { GAMES, presetsOf } from "./games";
import { bringBack, discard, houseRules, inFull, keep, keepWithoutReplacing, savedFor, switchTo } from "./houseRules";
import { RulesEditor } from "./RulesEditor";
import { Differences } from "./RulesInForce";
import { SampleDeal } from "./SampleDeal";
import { gameName, houseRulesName, nearestPreset, rulesSummary } from "./words";

const NAME_CHARACTERS = 40;

async function importFile(file: File): Promise<void> {
  if (file.size > setup.body_bytes) throw new Failure(413, "", "file_too_large", { kib: setup.body_bytes >> 10 });
  const options = await request<Rules>("POST", "/page/rules/read", { body: file });
  const name = file.name.replace(/(\.toml|\.txt)+$/i, "").slice(0, NAME_CHARACTERS) || t("rules.mine");
  keepWithoutReplacing({ name, preset: nearestPreset(options), options });
  toast(t("rules.imported", { name: isolate(houseRules.get().current.name) }));
}

async function exportFile(): Promise<void> {
  const { current } = houseRules.get();
  const answer = await send("POST", "/page/rules/write", { body: inFull(current) });
  download(`${current.name || current.preset}.toml`, await answer.text());
}

/** The dialog in which this browser's house rules are chosen. Any `children` come before them. */
export function RulesPicker(props: { title: string; onClose: () => void; children?: ComponentChildren }) {
  const done = (
    <div class="stack">
      <button type="button" class="button primary" data-do="done" onClick={props.onClose}>
        {t("sheet.rules_done")}
      </button>
    </div>
  );
  return (
    <Dialog class="house-rules" title={props.title} onClose={props.onClose} footer={done}>
      <div class="stack">
        {props.children}
        <HouseRules />
      </div>
    </Dialog>
  );
}

function HouseRules() {
  const { current, setAside } = useValue(houseRules);
  const option = (name: string, chosen: boolean, pick: () => void) => (
    <label key={name} class={chosen ? "chosen" : undefined}>
      <input type="radio" name="preset" checked={chosen} onChange={pick} />
      <bdi>{name}</bdi>
    </label>
  );
  return (
    <>
      {GAMES.map((game) => (
        <fieldset key={game} class="presets">
          <legend class="label">{gameName(game)}</legend>
          <div class="segments">
            {presetsOf(game).map((preset) =>
              option(tCode("preset", preset), !current.name && current.preset === preset, () =>
                switchTo({ name: "", preset, options: {} }),
              ),
            )}
            {savedFor(game).map((kept) => option(`★ ${kept.name}`, current.name === kept.name, () => switchTo(kept)))}
          </div>
        </fieldset>
      ))}
      {setAside && (
        <div class="set-aside" role="status">
          <p>{t("rules.set_aside", { name: houseRulesName(setAside) })}</p>
          <button type="button" class="button" onClick={bringBack}>
            <Icon name="undo" /> {t("rules.bring_back")}
          </button>
          <IconButton
            icon="close"
            label={t("rules.drop_aside")}
            onClick={() => houseRules.update({ setAside: undefined })}
          />
        </div>
      )}
      <p class="help" data-summary>
        <b>{houseRulesName(current)}</b>
        {t("common.separator")}
        {rulesSummary(inFull(current), current.preset)}
      </p>
      <div>
        <SampleDeal rules={inFull(current)} />
        <RulesEditor rules={current} />
      </div>
      <Differences rules={inFull(current)} preset={current.preset} />
      <RulesStorage key={current.name} />
    </>
  );
}

function RulesStorage() {
  const { current } = houseRules.get();
  const [name, setName] = useState(current.name);
  const [error, setError] = useState<{ file: string; cause: unknown } | null>(null);
  const picker = useRef<HTMLInputElement>(null);
  const save = () => {
    const rules = { ...current, options: inFull(current), name: name.trim() || t("rules.mine") };
    (rules.name === current.name ? keep : keepWithoutReplacing)(rules);
    toast(t("rules.kept", { name: isolate(houseRules.get().current.name) }));
  };
  const read = async (input: HTMLInputElement) => {
    const file = input.files?.[0];
    setError(null);
    if (file) await importFile(file).catch((cause) => setError({ file: file.name, cause }));
    // The input is cleared so that choosing the same file again, after correcting it, still fires a change event.
    input.value = "";
  };
  return (
    <>
      <Form class="row" onSubmit={save}>
        <input
          type="text"
          dir="auto"
          value={name}
          maxLength={NAME_CHARACTERS}
          placeholder={t("rules.name")}
          aria-label={t("rules.name")}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <button type="submit" class="button">
          {t("rules.keep")}
        </button>
      </Form>
      <div class="row wrapping">
        <button type="button" class="button" onClick={() => attempt(exportFile())}>
          <Icon name="download" /> {t("rules.export")}
        </button>
        <button type="button" class="button" onClick={() => picker.current?.click()}>
          <Icon name="upload" /> {t("rules.import")}
        </button>
        <input ref={picker} type="file" hidden onChange={(event) => read(event.currentTarget)} />
        {current.name && (
          <Confirmed question={t("rules.delete_question")} onConfirm={() => discard(current.name)}>
            {t("rules.delete")}
          </Confirmed>
        )}
      </div>
      {error && (
        <p class="error" role="alert">
          {t("rules.import_failed", { file: isolate(error.file), cause: explain(error.cause) })}
        </p>
      )}
    </>
  );
}
