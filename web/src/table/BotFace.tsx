// The four bots, one for each seat. Each has its own outline and colour, so that they can be told apart when small.
import type { JSX } from "preact";
import type { Seat } from "../shared/types";

export type Mood = "calm" | "glad" | "glum";

const INK = "#1c2430";
const LIGHT = "#8ff5e4";

function Eyes({ mood, y, apart, colour }: { mood: Mood; y: number; apart: number; colour: string }) {
  const eye = (x: number, outwards: number) =>
    ({
      calm: `M${x} ${y - 1.5}v3`,
      glad: `M${x - 3} ${y + 1.5}q3-5.5 6 0`,
      glum: `M${x - 2.5 * outwards} ${y - 0.5}l${5 * outwards} 2`,
    })[mood];
  const width = mood === "calm" ? 5 : 2.8;
  return <path d={eye(32 - apart, -1) + eye(32 + apart, 1)} fill="none" stroke={colour} stroke-width={width} />;
}

function Mouth({ mood, y, colour }: { mood: Mood; y: number; colour: string }) {
  const shapes = { calm: `M28 ${y}q4 3 8 0`, glad: `M27 ${y - 1}q5 7 10 0z`, glum: `M28 ${y + 2}q4-3 8 0` };
  return <path d={shapes[mood]} fill={mood === "glad" ? colour : "none"} stroke={colour} stroke-width="2" />;
}

const FACES: Record<Seat, (mood: Mood) => JSX.Element> = {
  // Suzanne has two aerials and earrings.
  S: (mood) => (
    <>
      <path d="M24 20l-5-9M40 20l5-9" />
      <circle class="lamp" cx="18" cy="10" r="4" fill="#ffd24d" />
      <circle class="lamp" cx="46" cy="10" r="4" fill="#ffd24d" />
      <path d="M9 38v7M55 38v7" />
      <circle cx="9" cy="46" r="3" fill="#ffd24d" />
      <circle cx="55" cy="46" r="3" fill="#ffd24d" />
      <path d="M20 18h24l11 13v9L43 57H21L9 40v-9z" fill="#c3a6f2" />
      <rect x="15" y="28" width="34" height="14" rx="7" fill={INK} />
      <Eyes mood={mood} y={35} apart={8.5} colour={LIGHT} />
      <Mouth mood={mood} y={48} colour="#8c1238" />
    </>
  ),
  // Edgar has a beret and a moustache.
  E: (mood) => (
    <>
      <rect x="5" y="31" width="54" height="13" rx="3" fill="#71879b" />
      <rect x="11" y="19" width="42" height="38" rx="7" fill="#c9d7e2" />
      <path d="M35 12l1-5" />
      <circle class="lamp" cx="36.5" cy="5.5" r="3.2" fill="#ff5a52" />
      <path d="M8 23C6 12 28 8 43 11c13 2 16 11 10 12-12-3-33-2-45 0z" fill="#2b3a67" />
      <rect x="16" y="27" width="32" height="13" rx="4" fill={INK} />
      <Eyes mood={mood} y={33.5} apart={8} colour={LIGHT} />
      <path d="M32 44c-5-4-8 3-15-1 1 7 11 8 15 3 4 5 14 4 15-3-7 4-10-3-15 1z" fill="#4a3526" stroke="none" />
      <Mouth mood={mood} y={51} colour={INK} />
    </>
  ),
  // Nina has a screen for a face, and a bow.
  N: (mood) => (
    <>
      <path d="M30 17V9" />
      <circle class="lamp" cx="30" cy="7" r="4" fill="#ffd24d" />
      <rect x="4" y="30" width="56" height="15" rx="7" fill="#f0627e" />
      <rect x="9" y="16" width="46" height="41" rx="19" fill="#fffdf6" />
      <rect x="14.5" y="25" width="35" height="26" rx="12" fill={INK} />
      <Eyes mood={mood} y={35} apart={8} colour={LIGHT} />
      <Mouth mood={mood} y={43.5} colour={LIGHT} />
      <path d="M47 18l-6-9-4 11zl11-1-5 11z" fill="#f0627e" />
      <circle cx="47" cy="18" r="2.6" fill="#fffdf6" />
    </>
  ),
  // Oscar is made of brass, with round spectacles and a grille.
  W: (mood) => (
    <>
      <path d="M32 16l-3-2 6-3-3-2" fill="none" />
      <circle class="lamp" cx="32" cy="6" r="3.5" fill="#58d68d" />
      <path d="M12 33l-7 2v8l7 2M52 33l7 2v8l-7 2" fill="#9a5b22" />
      <path d="M11 36a21 20 0 0142 0v15q0 6-6 6H17q-6 0-6-6z" fill="#eab03f" />
      <circle cx="22.5" cy="34" r="8" fill="#fffdf6" stroke-width="2.6" />
      <circle cx="41.5" cy="34" r="8" fill="#fffdf6" stroke-width="2.6" />
      <Eyes mood={mood} y={34} apart={9.5} colour={INK} />
      <path
        d={{ calm: "M22 46h20v6H22z", glad: "M20 45h24q-2 8-12 8t-12-8z", glum: "M22 53q1-7 10-7t10 7z" }[mood]}
        fill="#fffdf6"
      />
      <path d="M27 47v5m5-6v6m5-5v5" stroke-width="1.4" />
    </>
  ),
};

export function BotFace({ seat, mood = "calm" }: { seat: Seat; mood?: Mood }) {
  return (
    <svg class="bot-face" viewBox="0 0 64 64" data-bot={seat} data-mood={mood} aria-hidden="true">
      <g stroke={INK} stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round">
        {FACES[seat](mood)}
      </g>
    </svg>
  );
}
