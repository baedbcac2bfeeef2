import type { ComponentChildren } from "preact";
import { ActionLabel } from "../cards/labels";
import { t } from "../i18n";
import { Figure } from "./Figure";

/** How the coach's figures were reached and how sure they are, out of the way until someone asks. */
export function Fold({ children }: { children: ComponentChildren }) {
  return (
    <details class="fold">
      <summary>{t("coach.figures")}</summary>
      <div class="help">{children}</div>
    </details>
  );
}

/** The standard error of each action's figure. `help` says what it is the error of. */
export function Errors({ of: errors, help }: { of: { action: string; error: number }[]; help: string }) {
  return (
    <>
      <p>{help}</p>
      <ul>
        {errors.map(({ action, error }) => (
          <li key={action}>
            <ActionLabel action={action} /> ± <Figure value={error} />
          </li>
        ))}
      </ul>
    </>
  );
}
