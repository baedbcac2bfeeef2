import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n";
import { explain } from "../i18n/words";
import { request } from "../shared/api";
import type { Sent } from "../shared/types";
import { readRules } from "./address";

export type Guide = Sent["Guide"];
export type OrderName = keyof Guide["orders"];

/** The guide to the rules that a link spells. While it loads or after it fails, it is null and the string says why. */
export function useGuide(spelt: string): [Guide | null, string] {
  const [got, setGot] = useState<{ spelt: string; guide?: Guide; error?: unknown } | null>(null);
  useEffect(() => {
    let wanted = true;
    if (spelt)
      request<Guide>("POST", "/page/rules/guide", { body: readRules(spelt), retry: true }).then(
        (guide) => wanted && setGot({ spelt, guide }),
        (error) => wanted && setGot({ spelt, error }),
      );
    return () => {
      wanted = false;
    };
  }, [spelt]);
  if (got?.spelt !== spelt) return [null, t("connection.opening")];
  return [got.guide ?? null, got.error ? explain(got.error) : ""];
}
