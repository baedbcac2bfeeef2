// The faces that a player may pick. They are animals, so that nobody takes one for a bot.
import type { JSX } from "preact";
import { Icon } from "../shared/Icon";
import type { Sent } from "../shared/types";

export type FaceName = NonNullable<Sent["ProfileChanges"]["face"]>;

const INK = "#1c2430";
const CREAM = "#fffdf6";
const PINK = "#f7a8b8";
const GOLD = "#ffc83d";

/** Draws the left half of a face, and its mirror image. */
function Both({ children }: { children: JSX.Element | JSX.Element[] }) {
  return (
    <>
      {children}
      <g transform="matrix(-1 0 0 1 64 0)">{children}</g>
    </>
  );
}

function Eyes({ x = 23, y = 33 }: { x?: number; y?: number }) {
  return (
    <Both>
      <circle cx={x} cy={y} r="2.8" fill={INK} stroke="none" />
      <circle cx={x + 0.8} cy={y - 1} r="0.9" fill="#fff" stroke="none" />
    </Both>
  );
}

function Muzzle({ y, nose = INK }: { y: number; nose?: string }) {
  return (
    <>
      <path d={`M32 ${y + 3}v2m-5 1q3 3 5-1 2 4 5 1`} fill="none" />
      <path d={`M29 ${y}h6l-3 3z`} fill={nose} />
    </>
  );
}

const DRAWINGS: Record<FaceName, () => JSX.Element> = {
  fox: () => (
    <>
      <Both>
        <path d="M12 30L11 8l17 11z" fill="#c9561b" />
      </Both>
      <path d="M32 17c14 0 21 10 25 21L32 57 7 38c4-11 11-21 25-21z" fill="#f08431" />
      <path d="M7 38q17-3 25 13 8-16 25-13L32 57z" fill={CREAM} />
      <circle cx="32" cy="53" r="3" fill={INK} />
      <Eyes />
    </>
  ),
  cat: () => (
    <>
      <Both>
        <path d="M11 31l2-22 16 11z" fill="#8793a1" />
      </Both>
      <ellipse cx="32" cy="36" rx="23" ry="19" fill="#aeb9c5" />
      <path d="M32 18v7m-6-6l1 5m11-5l-1 5M17 40l-11-2m11 6L7 47m40-7l11-2m-11 6l10 3" />
      <Eyes />
      <Muzzle y={39} nose={PINK} />
    </>
  ),
  owl: () => (
    <>
      <path d="M11 10q8 7 21 5 13 2 21-5l2 26c0 14-10 21-23 21S9 50 9 36z" fill="#966540" />
      <Both>
        <circle cx="22" cy="32" r="10" fill={CREAM} />
        <circle cx="23" cy="32" r="5.5" fill={GOLD} stroke="none" />
      </Both>
      <path d="M28 40l4-3 4 3-4 8z" fill={GOLD} />
      <Eyes y={32} />
    </>
  ),
  bear: () => (
    <>
      <Both>
        <circle cx="16" cy="18" r="8" fill="#7d4e2c" />
      </Both>
      <ellipse cx="32" cy="35" rx="23" ry="21" fill="#a66c3f" />
      <ellipse cx="32" cy="43" rx="11" ry="9" fill="#f1d7b0" stroke="none" />
      <Eyes y={31} />
      <Muzzle y={39} />
    </>
  ),
  frog: () => (
    <>
      <ellipse cx="32" cy="38" rx="25" ry="17" fill="#66bd4f" />
      <Both>
        <circle cx="20" cy="21" r="9" fill="#66bd4f" />
        <circle cx="20" cy="21" r="5.5" fill={CREAM} stroke="none" />
      </Both>
      <path d="M17 40q15 13 30 0M29 34v.1m6-.1v.1" fill="none" />
      <Eyes x={20.5} y={21} />
    </>
  ),
  rabbit: () => (
    <>
      <Both>
        <ellipse cx="23" cy="18" rx="6.5" ry="15" fill={CREAM} />
        <ellipse cx="23" cy="17" rx="2.5" ry="9" fill={PINK} stroke="none" />
      </Both>
      <ellipse cx="32" cy="42" rx="20" ry="17" fill={CREAM} />
      <Eyes x={24} y={39} />
      <Muzzle y={44} nose={PINK} />
    </>
  ),
  panda: () => (
    <>
      <Both>
        <circle cx="16" cy="18" r="7.5" fill={INK} />
      </Both>
      <ellipse cx="32" cy="35" rx="23" ry="21" fill={CREAM} />
      <Both>
        <ellipse cx="22" cy="33" rx="5" ry="7" transform="rotate(30 22 33)" fill={INK} />
        <circle cx="23" cy="32" r="1.8" fill="#fff" stroke="none" />
      </Both>
      <Muzzle y={41} />
    </>
  ),
  pig: () => (
    <>
      <Both>
        <path d="M13 28Q7 18 11 11q10 0 16 7z" fill="#ec839a" />
      </Both>
      <ellipse cx="32" cy="36" rx="23" ry="20" fill={PINK} />
      <ellipse cx="32" cy="42" rx="10" ry="7" fill="#ec839a" />
      <path d="M28.5 41v2m7-2v2" stroke-width="2.8" />
      <Eyes x={22} y={31} />
    </>
  ),
  lion: () => (
    <>
      <path d="M32 4l8 5 9 0 3 9 8 6-3 9 2 9-8 5-3 9-9 0-7 5-7-5-9 0-3-9-8-5 2-9-3-9 8-6 3-9 9 0z" fill="#b85a1f" />
      <Both>
        <circle cx="20" cy="20" r="4.5" fill={GOLD} />
      </Both>
      <ellipse cx="32" cy="34" rx="17" ry="17.5" fill={GOLD} />
      <Eyes x={25} y={31} />
      <Muzzle y={37} />
    </>
  ),
  penguin: () => (
    <>
      <ellipse cx="32" cy="33" rx="23" ry="24" fill="#2b3a67" />
      <path d="M32 27c-5-12-18-7-18 7 0 13 8 21 18 21s18-8 18-21c0-14-13-19-18-7z" fill={CREAM} stroke="none" />
      <path d="M26 39q6-4 12 0l-6 7z" fill="#f08431" />
      <Eyes />
    </>
  ),
  dog: () => (
    <>
      <rect x="13" y="13" width="38" height="43" rx="18" fill="#ecd0a0" />
      <circle cx="40" cy="30" r="6.5" fill="#c48d52" stroke="none" />
      <Both>
        <path d="M21 14C8 12 3 30 7 40c9 4 12-14 14-26z" fill="#7d4e2c" />
      </Both>
      <path d="M29 46v4a3 3 0 006 0v-4l-3-2z" fill="#f0627e" />
      <Eyes x={24.5} y={30} />
      <Muzzle y={38} />
    </>
  ),
  rooster: () => (
    <>
      <path d="M24 21c-8-10 0-14 3-9 0-10 10-10 10 0 3-5 11-1 3 9z" fill="#e0392f" />
      <ellipse cx="32" cy="37" rx="20" ry="20" fill={CREAM} />
      <Both>
        <ellipse cx="29" cy="51" rx="3.2" ry="6.5" fill="#e0392f" />
      </Both>
      <path d="M25 41l7-6 7 6-7 7z" fill={GOLD} />
      <Eyes />
    </>
  ),
};

export const FACES = Object.keys(DRAWINGS) as FaceName[];

/** What stands for a person inside an `.avatar`: their face, or else their initial. */
export function Face({ face, name }: { face?: string | null; name: string | null }) {
  const Drawing = DRAWINGS[face as FaceName];
  if (!Drawing) {
    const initial = name?.match(/[\p{L}\p{N}\p{Extended_Pictographic}]/u)?.[0];
    return initial ? <span aria-hidden="true">{initial.toUpperCase()}</span> : <Icon name="person" />;
  }
  return (
    <svg class="player-face" viewBox="0 0 64 64" data-face={face} aria-hidden="true">
      <g stroke={INK} stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round">
        <Drawing />
      </g>
    </svg>
  );
}
