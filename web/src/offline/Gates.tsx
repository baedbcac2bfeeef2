// What stands in place of a page that cannot open.
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { t } from "../i18n";
import { NoticePage } from "../shared/PageHeader";
import { useValue } from "../shared/store";
import { choice, playsLocally, serverless } from "./mode";
import { useOnItsOwn } from "./reach";
import { Retry, useTrouble } from "./Status";

/** The page opens when the server first answers. From then on it deals with a lost connection in its own way. */
export function WithServer({ children }: { children: ComponentChildren }) {
  const opened = useRef(false);
  if (!useOnItsOwn()) opened.current = true;
  return opened.current ? children : <NoticePage text={t(serverless ? "away.no_server" : "away.no_network")} />;
}

/** For a table or a sheet of this browser's own. */
export function WithEngine({ children }: { children: ComponentChildren }) {
  useValue(choice);
  return playsLocally() ? children : <NoticePage text={t("away.not_here")} />;
}

/** A page that waits for the engine, and says why if it will not come. */
export function Starting() {
  const trouble = useTrouble();
  return (
    <NoticePage text={trouble?.text ?? t("connection.opening")}>
      {trouble?.retry && <Retry onClick={trouble.retry} />}
    </NoticePage>
  );
}
