import { useRef } from "preact/hooks";
import { t } from "../i18n";
import { serverless } from "../offline/mode";
import { setup } from "./setup";
import { toast } from "./Toasts";

/** Where another device can reach this server, or null if none can. */
export function reachableOrigin(): string | null {
  const onlyHere = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);
  return onlyHere && !serverless ? setup.network_url : location.origin;
}

export function OnlyHere() {
  if (reachableOrigin()) return null;
  return (
    <p class="verdict">
      {t("invite.local")} <code dir="ltr">coinche serve --host 0.0.0.0</code> {t("invite.local_checkout")}{" "}
      <code dir="ltr">python3 run.py serve --host 0.0.0.0</code>
    </p>
  );
}

/** Copies the text, which the caller has just selected, and returns whether that worked. */
export function copySelected(text: string): Promise<boolean> {
  // Over plain HTTP there is no `navigator.clipboard`, so the deprecated `execCommand` is needed.
  return (navigator.clipboard?.writeText(text) ?? Promise.reject()).then(
    () => true,
    () => document.execCommand("copy"),
  );
}

export function LinkField({ link }: { link: string }) {
  const field = useRef<HTMLInputElement>(null);
  const copy = async () => {
    field.current?.select();
    toast(t((await copySelected(link)) ? "invite.copied" : "invite.copy_failed"));
  };
  return (
    <div class="row">
      <input ref={field} type="text" dir="ltr" readOnly value={link} aria-label={t("invite.link")} />
      <button type="button" class="button" onClick={copy}>
        {t("invite.copy")}
      </button>
    </div>
  );
}
