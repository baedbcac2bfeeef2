import { useState } from "preact/hooks";
import { t } from "../../i18n";
import { download } from "../../shared/download";
import { runErrand } from "../../shared/errands";
import { Confirmed } from "../../shared/fields";
import { Icon } from "../../shared/Icon";
import { reachableOrigin } from "../../shared/LinkField";
import { SharedLink } from "../../shared/QrCode";
import { Kept, useValue } from "../../shared/store";
import { attempt, toast } from "../../shared/Toasts";
import { linkTo, rememberConcours } from "../links";
import { useDesk } from "./context";
import { makeLink } from "./Links";

/** For each concours, the organiser's link that has been saved to a file from this browser. */
const saved = new Kept<Record<string, number>>("concours-saved", {});

function SaveButton() {
  const { id, token, own, concours } = useDesk();
  const save = () => {
    // The laptop's address on the network changes from home to hall, so the one that it has for itself is saved too.
    const origins = new Set([location.origin, reachableOrigin() ?? location.origin]);
    const links = [...origins].map((origin) => origin + linkTo(id, "desk", token));
    download(
      `${t("desk.own_link")} - ${concours.name}.txt`,
      [concours.name, t("desk.own_link.help"), ...links, ""].join("\r\n\r\n"),
    );
    saved.update({ [id]: own.id });
  };
  return (
    <button type="button" class="button" data-do="save-link" onClick={save}>
      <Icon name="download" /> {t("desk.save_link")}
    </button>
  );
}

/** It stays until the link has been saved. */
export function LinkReminder() {
  const { id, own } = useDesk();
  if (useValue(saved)[id] === own.id) return null;
  return (
    <div class="row wrapping link-reminder">
      <p>{t("desk.reminder")}</p>
      <SaveButton />
    </div>
  );
}

/** The link is hidden until asked for, since the desk's screen is often in everyone's sight. */
export function OwnLink() {
  const desk = useDesk();
  const [shown, show] = useState(false);
  // The new link is kept before the old one goes, so that no interruption leaves this browser with neither.
  const replace = async () => {
    const link = await makeLink(desk, { role: "organiser", name: desk.own.name });
    if (!link) return;
    rememberConcours(desk.id, { desk: link.token });
    await runErrand(`/page/concours/${desk.id}/links/${desk.own.id}/withdrawal`, link.token, {});
    toast(t("desk.replaced"));
  };
  return (
    <section class="stack">
      <h2>{t("desk.own_link")}</h2>
      <p>{t("desk.own_link.help")}</p>
      <div class="row wrapping">
        <SaveButton />
        <button type="button" class="button" data-do="own-link" onClick={() => show(!shown)}>
          <Icon name="eye" /> {t(shown ? "desk.hide" : "desk.show")}
        </button>
        <Confirmed question={t("desk.replace_link.question")} onConfirm={() => attempt(replace())}>
          {t("desk.replace_link")}
        </Confirmed>
      </div>
      {shown && <SharedLink path={linkTo(desk.id, "desk", desk.token)} />}
    </section>
  );
}
