// The table's sounds. None is a recording: cards and knuckles are filtered noise, and the signals are soft chimes.
import { settings } from "../shared/settings";
import { PACKET_MS } from "./motion";

/** One part of a sound, which swells and dies away. Times are in seconds, and pitches in hertz. */
interface Stroke {
  at: number;
  rise: number;
  fall: number;
  volume: number;
  pitch: number;
  /** Makes it noise in a band, which slides from `pitch` to `to`. A higher `q` is a narrower band. */
  noise?: { to: number; q: number };
}

/** Card sliding on card, or on cloth. */
function swish(at: number, length: number, volume: number): Stroke {
  return { at, rise: length * 0.4, fall: length, volume, pitch: 4200, noise: { to: 1900, q: 0.8 } };
}

/** A card's edge as it snaps down. */
function snap(at: number, volume: number): Stroke {
  return { at, rise: 0.001, fall: 0.04, volume, pitch: 2600, noise: { to: 1500, q: 0.9 } };
}

/** The table under a card or a knuckle. A phone's speaker gives little below 300 Hz. */
function thud(at: number, volume: number): Stroke {
  return { at, rise: 0.002, fall: 0.11, volume, pitch: 430, noise: { to: 260, q: 3 } };
}

function chime(at: number, pitches: number[], gap: number, volume = 0.06): Stroke[] {
  return pitches.flatMap((pitch, place) => [
    { at: at + place * gap, rise: 0.006, fall: 0.5, volume, pitch },
    { at: at + place * gap, rise: 0.003, fall: 0.12, volume: volume / 5, pitch: pitch * 4 },
  ]);
}

const SOUNDS = {
  card: [swish(0, 0.12, 0.14), snap(0.09, 0.6), thud(0.09, 1.2)],
  deal: Array.from({ length: 12 }, (_, packet) => (packet * PACKET_MS) / 1000).flatMap((at) => [
    swish(at, 0.06, 0.14),
    snap(at + 0.03, 0.22),
  ]),
  gather: [swish(0, 0.16, 0.16), snap(0.12, 0.16), swish(0.13, 0.24, 0.12)],
  coinche: [0, 0.22].flatMap((at) => [thud(at, 4.5), snap(at, 0.3)]),
  belote: chime(0.15, [784, 988, 1175], 0.06),
  // It waits for the card that came before it to land.
  turn: chime(0.22, [659, 880], 0.09, 0.045),
  won: chime(0, [523, 659, 784, 1047], 0.09),
  lost: chime(0, [440, 349], 0.18),
  chat: chime(0, [988], 0),
} satisfies Record<string, Stroke[]>;
export type Sound = keyof typeof SOUNDS;

const SILENT = 0.001;
let audio: AudioContext | undefined;
let whiteNoise: AudioBuffer | undefined;

// Browsers allow sound only once the page has been touched.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (!settings.get().sound) return;
    audio ??= new AudioContext();
    audio.resume().catch(() => {});
  });
}

function secondOfNoise({ sampleRate }: BaseAudioContext): AudioBuffer {
  const buffer = new AudioBuffer({ length: sampleRate, sampleRate });
  buffer.getChannelData(0).set(Float32Array.from({ length: sampleRate }, () => 2 * Math.random() - 1));
  return buffer;
}

function strike(context: BaseAudioContext, { at, rise, fall, volume, pitch, noise }: Stroke): void {
  const start = context.currentTime + at;
  const end = start + rise + fall;
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(volume, start + rise);
  envelope.gain.exponentialRampToValueAtTime(SILENT, end);
  envelope.connect(context.destination);
  if (noise) {
    whiteNoise ??= secondOfNoise(context);
    const source = new AudioBufferSourceNode(context, { buffer: whiteNoise, loop: true });
    const band = new BiquadFilterNode(context, { type: "bandpass", Q: noise.q });
    // No two cards sound quite alike, so each stroke has its own pitch and its own stretch of the noise.
    band.frequency.setValueAtTime(pitch * (0.88 + 0.24 * Math.random()), start);
    band.frequency.exponentialRampToValueAtTime(noise.to, end);
    source.connect(band).connect(envelope);
    source.start(start, Math.random());
    source.stop(end);
  } else {
    const tone = new OscillatorNode(context, { frequency: pitch });
    tone.connect(envelope);
    tone.start(start);
    tone.stop(end);
  }
}

export function sound(name: Sound): void {
  if (audio?.state !== "running" || !settings.get().sound) return;
  for (const stroke of SOUNDS[name]) strike(audio, stroke);
}
