import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../i18n";
import { addressOf } from "./addresses";
import { Icon } from "./Icon";

interface Props {
  title: string;
  /** Where the first button leads, if not home. `backTo` names that place, if it is not a table. */
  back?: string;
  backTo?: string;
  children?: ComponentChildren;
}

export function PageHeader({ title, back, backTo, children }: Props) {
  useEffect(() => {
    document.title = `${title} · ${t("app.name")}`;
  }, [title]);
  const label = backTo ?? t(back ? "review.close" : "common.home");
  return (
    <header class="page-header">
      <a class="icon-button" href={addressOf(back ?? "/")} aria-label={label} title={label}>
        <Icon name={back ? "close" : "home"} />
      </a>
      <h1>{title}</h1>
      {children}
    </header>
  );
}

/** A page that shows only one message, such as an error or that it is loading. */
export function NoticePage({ text, children }: { text: string; children?: ComponentChildren }) {
  return (
    <main class="notice-page">
      <h1>{t("app.name")}</h1>
      <p role="status">{text}</p>
      {children}
      <a class="button on-felt" href={addressOf("/")}>
        {t("common.home")}
      </a>
    </main>
  );
}
