import { t } from "../i18n";

/** It floats over the page, so that no button moves from under a finger. */
export function Lost() {
  return (
    <p class="toast alarming concours-lost" role="status">
      {t("connection.lost")}
    </p>
  );
}
