import { settings } from "../shared/settings";

// Each note is its pitch in hertz, then its start and its length in seconds.
const SOUNDS = {
  card: [[190, 0, 0.05]],
  turn: [
    [660, 0, 0.12],
    [880, 0.1, 0.2],
  ],
  coinche: [
    [130, 0, 0.09],
    [130, 0.15, 0.09],
  ],
  chat: [[990, 0, 0.08]],
} satisfies Record<string, [number, number, number][]>;

let audio: AudioContext | undefined;

// Browsers allow sound only once the page has been touched.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (!settings.get().sound) return;
    audio ??= new AudioContext();
    audio.resume().catch(() => {});
  });
}

export function sound(name: keyof typeof SOUNDS): void {
  if (audio?.state !== "running" || !settings.get().sound) return;
  for (const [pitch, start, length] of SOUNDS[name]) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.12, at).exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}
