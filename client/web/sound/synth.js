// The two sources that every sound is made from: a tone and a burst of noise.

/** @type {AudioContext | null} */
let context = null;
/** @type {AudioBuffer | null} */
let hiss = null;

/** Browsers allow sound only from a tap or a key, and a phone suspends it again in sleep. */
export function wakeSound() {
  context ??= new AudioContext();
  if (context.state !== "running") context.resume();
}

/** The audio clock, or null while nothing can sound. */
export const audioTime = () => (context?.state === "running" ? context.currentTime : null);

/** @param {number} note A MIDI number. */
export const hertz = (note) => 440 * 2 ** ((note - 69) / 12);

/**
 * @typedef {object} Envelope
 * @property {number} at @property {number} length @property {number} volume
 * @property {number} [attack] @property {number} [hold] The share of its length at full volume.
 */

/** @param {AudioContext} audio @param {AudioScheduledSourceNode} source
 * @param {BiquadFilterNode} filter @param {Envelope} envelope */
function sound(audio, source, filter, { at, length, volume, attack = 0.004, hold = 0 }) {
  const amplifier = new GainNode(audio, { gain: 0 });
  amplifier.gain.setValueAtTime(0, at);
  amplifier.gain.linearRampToValueAtTime(volume, at + attack);
  amplifier.gain.setValueAtTime(volume, at + Math.max(attack, length * hold));
  amplifier.gain.exponentialRampToValueAtTime(0.0001, at + length);
  source.connect(filter).connect(amplifier).connect(audio.destination);
  source.start(at);
  source.stop(at + length);
}

/** @param {Envelope & { pitch: number, glideTo?: number, wave?: OscillatorType, brightness?: number }} note */
export function tone({ pitch, glideTo, wave = "sine", brightness = 8000, ...envelope }) {
  if (!context) return;
  const { at, length, attack = 0 } = envelope;
  const source = new OscillatorNode(context, { type: wave, frequency: pitch });
  source.frequency.setValueAtTime(pitch, at);
  if (glideTo) source.frequency.exponentialRampToValueAtTime(glideTo, at + length);
  // A filter that opens with the attack is what makes a sawtooth sound like brass.
  const filter = new BiquadFilterNode(context, { type: "lowpass" });
  filter.frequency.setValueAtTime(brightness / 4, at);
  filter.frequency.linearRampToValueAtTime(brightness, at + attack * 2 + 0.001);
  sound(context, source, filter, envelope);
}

/** @param {Envelope & { pitch: number }} burst */
export function noise({ pitch, ...envelope }) {
  if (!context) return;
  if (!hiss) {
    hiss = context.createBuffer(1, context.sampleRate, context.sampleRate);
    hiss.copyToChannel(
      Float32Array.from({ length: hiss.length }, () => Math.random() * 2 - 1),
      0,
    );
  }
  const source = new AudioBufferSourceNode(context, { buffer: hiss, loop: true });
  sound(
    context,
    source,
    new BiquadFilterNode(context, { type: "bandpass", frequency: pitch }),
    envelope,
  );
}
