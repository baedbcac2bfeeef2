import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n";
import { explain } from "../i18n/words";
import { request } from "../shared/api";
import type { Result, Rules } from "../shared/types";
import type { Entry } from "../sheet/types";
import { readRules } from "./address";

export type OrderName = "trumps" | "plain" | "NT" | "AT";

/** What the engine works out for one set of rules. */
export interface Guide {
  rules: Rules;
  orders: Partial<Record<OrderName, { card: string; points: number }[]>>;
  examples: { entry: Entry; result: Result }[];
}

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
