import { latinDigits } from "../../rules/digits";

/** A whole number as people type it: in any script's digits, and with or without a mark between the thousands. */
export function wholeNumber(text: string): number | null {
  const plain = latinDigits(text.normalize("NFKC"))
    .replace(/\p{Cf}/gu, "")
    .trim();
  return /^(\d{1,7}|\d{1,3}([ .,'’٬]\d{3}){1,2})$/.test(plain) ? Number(plain.replace(/\D/g, "")) : null;
}

/** The same, but it may have a minus sign, as points in duplicate do. */
export function signedNumber(text: string): number | null {
  const bare = text.replace(/^[\s\p{Cf}]*[-−–]/u, "");
  const size = wholeNumber(bare);
  return size && bare !== text ? -size : size;
}

type Press = Pick<KeyboardEvent, "code" | "key" | "shiftKey" | "ctrlKey" | "altKey" | "metaKey">;

/** The digit printed on a key that gave something else. A French keyboard's top row needs Shift, which people forget. */
export function digitMeant({ code, key, shiftKey, ctrlKey, altKey, metaKey }: Press): string | undefined {
  if (shiftKey || ctrlKey || altKey || metaKey || wholeNumber(key) !== null) return undefined;
  return /^Digit(\d)$/.exec(code)?.[1];
}
