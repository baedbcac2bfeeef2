import { latinDigits } from "../rules/digits";

/** Letters that Unicode does not split from an accent, and the Arabic ones that some keyboards give for Persian. */
const TYPED_AS: Record<string, string> = { œ: "oe", ي: "ی", ى: "ی", ك: "ک" };

/** A text's words, without case, accents, or the invisible marks that shape Persian. */
export function plainWords(text: string): string[] {
  const bare = latinDigits(text)
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}\u0640]/gu, "");
  return bare.replace(/[œيىك]/g, (letter) => TYPED_AS[letter] as string).match(/[\p{L}\p{N}]+/gu) ?? [];
}
