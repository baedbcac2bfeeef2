import { useEffect, useId, useState } from "preact/hooks";
import { t } from "../i18n";
import { Blocked } from "../quick/Blocked";
import { MyRatings } from "../ratings/MyRatings";
import { Form, ownName } from "../shared/fields";
import { Icon } from "../shared/Icon";
import { PageHeader } from "../shared/PageHeader";
import { settings } from "../shared/settings";
import { useValue } from "../shared/store";
import { attempt, toast } from "../shared/Toasts";
import { Devices } from "./Devices";
import { FACES, Face, type FaceName } from "./Face";
import { changeProfile, me } from "./me";
import { YourData } from "./YourData";

export function MePage() {
  const player = useValue(me);
  return (
    <main class="study narrow me">
      <PageHeader title={t("me.title")}>
        <a class="button on-felt" href="/progress">
          <Icon name="chart" />
          {t("me.progress")}
        </a>
      </PageHeader>
      <section class="paper panel stack" aria-label={t("me.looks")}>
        <Name />
        <Faces />
      </section>
      {player && <MyRatings key={`ratings ${player.id}`} />}
      <Devices />
      {player && <Blocked key={player.id} />}
      {player && <YourData id={player.id} />}
    </main>
  );
}

function Name() {
  const id = useId();
  const player = useValue(me);
  const saved = player?.name ?? settings.get().name;
  const [typed, setTyped] = useState(saved);
  useEffect(() => setTyped(saved), [saved]);
  const save = async () => (await attempt(changeProfile({ name: typed }))) && toast(t("me.name_saved"));
  return (
    <Form class="my-name" onSubmit={save}>
      <span class="avatar us">
        <Face face={player?.face} name={typed} />
      </span>
      <div>
        <label class="label" for={id}>
          {t("lobby.name")}
        </label>
        <div class="row">
          <input id={id} {...ownName(typed, setTyped)} />
          <button type="submit" class="button primary" disabled={!typed.trim() || typed === player?.name}>
            {t("me.save")}
          </button>
        </div>
      </div>
    </Form>
  );
}

function Faces() {
  const id = useId();
  const chosen = useValue(me)?.face;
  // A second tap on the chosen face puts the initial back.
  const choose = (face: FaceName) => attempt(changeProfile({ face: face === chosen ? null : face }));
  return (
    <fieldset aria-describedby={id}>
      <legend class="label">{t("me.face")}</legend>
      <p class="help" id={id}>
        {t("me.face_help")}
      </p>
      <div class="faces">
        {FACES.map((face) => (
          <button
            key={face}
            type="button"
            aria-label={t(`face.${face}`)}
            aria-pressed={face === chosen}
            onClick={() => choose(face)}
          >
            <Face face={face} name={null} />
          </button>
        ))}
      </div>
    </fieldset>
  );
}
