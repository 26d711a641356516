/**
 * A music box: each command has a note, so a loop is a tune. Our sounds are synthesised, and a
 * theme may bring recordings.
 */
import { theme } from "../board/theme";
import type { GameEvent } from "../core/types";
import { fromBase64 } from "../core/unpack";
import { setting } from "../ui/settings";
import type { LevelInfo } from "./calls";

interface Tone {
  /** Semitones from middle C, played one after another. */
  notes: number[];
  seconds: number;
  wave?: OscillatorType;
  volume?: number;
  /** Semitones that each note slides by. */
  slide?: number;
  gap?: number;
}

const tones: Record<string, Tone> = {
  blocked: { notes: [-17], seconds: 0.1, wave: "triangle", slide: -7, volume: 0.3 },
  teleport: { notes: [7], seconds: 0.28, slide: 19, volume: 0.1 },
  turn: { notes: [24, 24, 26], seconds: 0.02, wave: "square", gap: 0.045, volume: 0.025 },
  attack: { notes: [24], seconds: 0.14, wave: "sawtooth", slide: -26, volume: 0.06 },
  wound: { notes: [19, 13], seconds: 0.12, wave: "square", gap: 0.02, volume: 0.05 },
  death: { notes: [2], seconds: 0.22, wave: "square", slide: -26, volume: 0.08 },
  push: { notes: [-22], seconds: 0.16, wave: "sawtooth", slide: 2, volume: 0.08 },
  channel: { notes: [-5, 2], seconds: 0.07, wave: "triangle", gap: 0.06, volume: 0.25 },
  pickup: { notes: [23, 28], seconds: 0.25, gap: 0.07 },
  spend: { notes: [7, 0], seconds: 0.12, wave: "triangle", gap: 0.08 },
  collapse: { notes: [-14, -19, -24], seconds: 0.1, wave: "sawtooth", gap: 0.05, volume: 0.06 },
  sets_off: { notes: [26], seconds: 0.12, slide: 5, volume: 0.08 },
  leaves: { notes: [19, 24, 28], seconds: 0.2, gap: 0.07 },
  win: { notes: [12, 16, 19, 24, 28, 31], seconds: 0.7, wave: "triangle", gap: 0.085 },
  loss: { notes: [4, 1, -3], seconds: 0.35, wave: "triangle", gap: 0.14 },
  remove: { notes: [0], seconds: 0.08, wave: "triangle", slide: -7 },
};

const PENTATONIC = [12, 7, 9, 14, 16, 4, 19, 2];
/** The note at which a theme's `command` plays as recorded. */
const MIDDLE_NOTE = 9;
const SHORTEST_GAP = 0.05;

let audio: AudioContext | undefined;
const lastPlayed = new Map<string, number>();
const recordings: Promise<AudioBuffer>[] = [];

/** One that the browser cannot decode is silent. */
export function playRecording(
  context: AudioContext,
  number: number,
  options?: AudioBufferSourceOptions,
): void {
  recordings[number] ??= context.decodeAudioData(fromBase64(theme.audio?.[number] ?? "").buffer);
  recordings[number].then(
    (buffer) => {
      const source = new AudioBufferSourceNode(context, { buffer, ...options });
      source.connect(context.destination);
      source.start();
    },
    () => {},
  );
}

/** The theme's sound of that name, `detune` cents higher, or else our tone. */
function play(name: string, tone: Tone | undefined, detune = 0): void {
  const { sounds = {} } = theme;
  const recording = name in sounds ? sounds[name] : tone && sounds.other;
  const isSilent = recording === null || (recording === undefined && !tone);
  if (isSilent || !setting("sound") || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state === "suspended") void audio.resume();
  if (audio.currentTime - (lastPlayed.get(name) ?? -1) < SHORTEST_GAP) return;
  lastPlayed.set(name, audio.currentTime);
  if (recording !== undefined) playRecording(audio, recording, { detune });
  else if (tone) synthesise(audio, tone);
}

function synthesise(audio: AudioContext, tone: Tone): void {
  const { notes, seconds, wave = "sine", volume = 0.13, slide = 0, gap = 0 } = tone;
  const hertz = (note: number) => 261.63 * 2 ** (note / 12);
  for (const [i, note] of notes.entries()) {
    const start = audio.currentTime + i * gap;
    const voice = new OscillatorNode(audio, { type: wave });
    const envelope = new GainNode(audio, { gain: 0 });
    voice.frequency.setValueAtTime(hertz(note), start);
    voice.frequency.exponentialRampToValueAtTime(hertz(note + slide), start + seconds);
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(volume, start + 0.005);
    envelope.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    voice.connect(envelope).connect(audio.destination);
    voice.start(start);
    voice.stop(start + seconds);
  }
}

export const playSound = (name: string): void => play(name, tones[name]);

export const playEvent = (event: GameEvent): void => playSound(event.type);

export function playCommand({ commands }: LevelInfo, command: number): void {
  const own = `command-${commands[command]?.kind}`;
  const note = PENTATONIC[command % PENTATONIC.length] ?? 0;
  if (theme.sounds?.[own] !== undefined) play(own, undefined);
  else play("command", { notes: [note], seconds: 0.3 }, 100 * (note - MIDDLE_NOTE));
}
