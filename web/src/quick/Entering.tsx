// The two ways into the queue: by choosing the rules, or by a friend's invitation.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t, tCode } from "../i18n";
import { nameOf } from "../i18n/words";
import { changeProfile, me } from "../players/me";
import { GameChoice } from "../rules/GameSwitch";
import { gameOf, presetsOf } from "../rules/games";
import { lastRules } from "../rules/houseRules";
import { gameAndRulesName } from "../rules/words";
import { useAnswer } from "../shared/fetched";
import { Choice, Form, ownName } from "../shared/fields";
import { Icon } from "../shared/Icon";
import { settings } from "../shared/settings";
import { setup } from "../shared/setup";
import { Kept, useValue } from "../shared/store";
import { attempt } from "../shared/Toasts";
import type { Sent } from "../shared/types";
import { useWaitingCounts } from "./counts";
import type { Wanted } from "./waiter";

type Enter = (wanted: Wanted) => Promise<void>;

const COUNTS_MS = 3000;
const chosen = new Kept<{ preset: string | null }>("quick", { preset: null });

export function presetName(preset: string): string {
  return gameAndRulesName(setup.presets[preset] ?? {});
}

export function Choosing({ enter }: { enter: Enter }) {
  const kept = useValue(chosen).preset;
  const preset = kept && kept in setup.presets ? kept : lastRules().preset;
  const choose = (preset: string) => chosen.set({ preset });
  const game = gameOf(setup.presets[preset] ?? {});
  const [invites, setInvites] = useState(false);
  const { [preset]: count, ...elsewhere } = useWaitingCounts(COUNTS_MS);
  return (
    <>
      <Entry action={t(invites ? "quick.invite" : "quick.find")} enter={() => enter({ preset, invites })}>
        <GameChoice chosen={game} choose={(game) => choose(lastRules(game).preset)} />
        <div class="presets">
          <Choice
            label={t("quick.rules")}
            value={preset}
            values={presetsOf(game)}
            name={(preset) => tCode("preset", preset)}
            onChange={choose}
          />
        </div>
        <p class="help">{tCode("preset", `${preset}.help`)}</p>
        <Choice
          label={t("quick.partner")}
          value={invites}
          values={[false, true]}
          name={(invites) => t(invites ? "quick.partner.friend" : "quick.partner.anyone")}
          onChange={setInvites}
        />
        <p class="row queue-count" role="status">
          <Icon name="person" />
          {count ? t("quick.count", { count }) : t("quick.nobody")}
        </p>
      </Entry>
      {/* These come and go, so they are below the button, which must not move under a finger. */}
      {Object.entries(elsewhere).map(([other, count]) => (
        <button key={other} type="button" class="button on-felt" onClick={() => choose(other)}>
          {t("quick.count_for", { count, rules: presetName(other) })}
        </button>
      ))}
    </>
  );
}

export function Invited({ code, enter }: { code: string; enter: Enter }) {
  const [inviter, problem] = useAnswer<Sent["Inviter"]>("/page/quick/invitation", { code });
  if (!inviter) {
    return (
      <section class="paper panel stack">
        <p role="status">{problem}</p>
        <a class="button" href="/quick">
          {t("quick.without_code")}
        </a>
      </section>
    );
  }
  return (
    <Entry action={t("quick.accept")} enter={() => enter({ code })}>
      <h2>{t("quick.invited", { name: nameOf(inviter) })}</h2>
      <p>
        <strong>{presetName(inviter.preset)}</strong>
        <span class="help">{tCode("preset", `${inviter.preset}.help`)}</span>
      </p>
    </Entry>
  );
}

/** A form that enters the queue. It asks for a name if the player has none, since strangers will see it. */
function Entry(props: { action: string; enter: () => Promise<void>; children: ComponentChildren }) {
  const [nameless] = useState(!me.get()?.name);
  const [name, setName] = useState(settings.get().name);
  const [busy, setBusy] = useState(false);
  const submit = async () => {
    setBusy(true);
    await attempt(nameless ? changeProfile({ name }).then(props.enter) : props.enter());
    setBusy(false);
  };
  return (
    <Form class="paper panel stack" onSubmit={submit}>
      {props.children}
      {nameless && (
        <label class="row queue-name">
          <span class="label">{t("lobby.name")}</span>
          <input required {...ownName(name, setName)} />
        </label>
      )}
      <button type="submit" class="button primary" disabled={busy}>
        {props.action}
      </button>
      <p class="help">{t("quick.terms")}</p>
    </Form>
  );
}
