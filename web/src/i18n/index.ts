import { settings } from "../shared/settings";
import type { Params } from "../shared/types";
import { en } from "./en";
import { fa } from "./fa";
import { fr } from "./fr";

export type Key = keyof typeof en.page;
type Texts = Record<string, string>;

/** The English for options, reasons, explanations and refusals comes from the server, where it is written once. */
interface Catalogue {
  page: Texts;
  options?: Texts;
  reasons?: Texts;
  explanations?: Texts;
  refusals?: Texts;
}

export const LANGUAGES: Texts = { fr: "Français", en: "English", fa: "فارسی" };
const CATALOGUES: Record<string, Catalogue> = { en, fr, fa };

export function language(): string {
  const wanted = [settings.get().language ?? "", ...navigator.languages];
  return wanted.map((tag) => tag.toLowerCase().split("-")[0] ?? "").find((code) => code in CATALOGUES) ?? "en";
}

export function direction(): "ltr" | "rtl" {
  return language() === "fa" ? "rtl" : "ltr";
}

export function catalogue(): Catalogue {
  return CATALOGUES[language()] as Catalogue;
}

export function n(value: number): string {
  return language() === "fa" ? value.toLocaleString("fa", { useGrouping: false }) : String(value);
}

export function percent(fraction: number): string {
  return fraction.toLocaleString(language(), { style: "percent" });
}

/** Wraps text that a person typed, so that its direction cannot reorder the sentence around it. */
export function isolate(text: string): string {
  return `\u2068${text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "")}\u2069`;
}

/** `{right}` and `{left}` are sides of a player at the table. They change places for a reader who plays clockwise. */
function side(name: string): string | undefined {
  if (name !== "right" && name !== "left") return undefined;
  return t((name === "right") === settings.get().clockwise ? "side.left" : "side.right");
}

/** Fills a text's blanks. `{name}` is that value, and `{name|point|points}` is the word that agrees with it. */
export function fill(template: string, params: Params): string {
  return template.replace(/\{(\w+)(?:\|([^|}]+)\|([^|}]+))?\}/g, (blank, name: string, singular, plural) => {
    const value = params[name] ?? side(name) ?? blank;
    if (singular) return new Intl.PluralRules(language()).select(Number(value)) === "one" ? singular : plural;
    return typeof value === "number" ? n(value) : value;
  });
}

export function t(key: Key, params: Params = {}): string {
  return fill(catalogue().page[key] ?? en.page[key], params);
}

/** The text for a code that the server chose. */
export function tCode(family: string, code: string, params: Params = {}): string {
  return fill(catalogue().page[`${family}.${code}`] ?? code, params);
}

export function eitherOf(items: string[]): string {
  return new Intl.ListFormat(language(), { type: "disjunction" }).format(items);
}

export function listOf(items: string[]): string {
  // The first formatter takes a slow phone a third of a second to make, and the home page lists one name or none.
  return items.length < 2 ? items.join("") : new Intl.ListFormat(language()).format(items);
}
