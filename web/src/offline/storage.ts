import { t } from "../i18n";
import { refusal } from "../i18n/words";
import { storage } from "./persistence";

export { storage };

/** What the player should know of this device's storage, if anything. */
export function storageText(): string {
  const { trouble, persistent } = storage.get();
  if (trouble) return refusal(trouble, {});
  return persistent === false ? t("storage.evictable") : "";
}
