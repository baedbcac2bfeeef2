import { useAnswer } from "../shared/fetched";
import type { Sent } from "../shared/types";
import { readRules } from "./address";

export type Guide = Sent["Guide"];
export type OrderName = keyof Guide["orders"];

/** The guide to the rules that a link spells. While it loads or after it fails, it is null and the string says why. */
export function useGuide(spelt: string): [Guide | null, string] {
  return useAnswer<Guide>("/page/rules/guide", spelt ? readRules(spelt) : null);
}
