import { useEffect, useState } from "preact/hooks";
import { request } from "../shared/api";
import type { LetterC } from "./Answer";
import { afterTap, PACK, type Reading, readTapped } from "./handText";

const TYPING_MS = 250;

export interface TypedCards {
  cards: string[];
  /** The text once this card is added or taken out. */
  toggled: (card: string) => string;
}

/** The cards in a text that is partly tapped and partly typed. Only the server can read what was typed. */
export function useTypedCards(text: string, size: number, letterC: LetterC): TypedCards {
  const [latest, setLatest] = useState<{ text: string; read: Reading } | null>(null);
  const tapped = readTapped(text);
  useEffect(() => {
    if (!tapped.rest) return setLatest(null);
    let current = true;
    const body = { hand: text, size, letter_c: letterC };
    const show = (read: Reading) => current && setLatest({ text, read });
    const timer = setTimeout(() => request<Reading>("POST", "/page/cards", { body }).then(show, () => {}), TYPING_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [text, size, letterC]);
  // The last reading stays on show while the next is awaited, so that the keys do not flicker as one types.
  const typed =
    latest && tapped.rest ? latest.read.cards.filter((c) => !readTapped(latest.text).cards.includes(c)) : [];
  const toggled = (card: string) => {
    const read = latest?.text === text ? latest.read : null;
    // A typed card cannot be taken out of a text that is still being read, and must not go in twice.
    if (!read && typed.includes(card) && !tapped.cards.includes(card)) return text;
    const next = afterTap(text, card, read);
    if (read) {
      const held = PACK.filter((each) => read.cards.includes(each) !== (each === card));
      setLatest({ text: next, read: { cards: held, rest: read.rest } });
    }
    return next;
  };
  return { cards: [...new Set([...tapped.cards, ...typed])], toggled };
}
