/** The game's sounds, each a few soft notes. */

/** @typedef {[hertz: number, delay: number, seconds: number, level: number, toHertz?: number]} Note */

/** A note that began or ended at full strength would click. */
const ATTACK_SECONDS = 0.005;
const RELEASE_SECONDS = 0.01;
const DECAYS_TO = 0.02;

/** @satisfies {Record<string, Note[]>} */
export const TONES = {
  open: [[520, 0, 0.06, 0.05]],
  area: [
    [440, 0, 0.09, 0.04],
    [587, 0.04, 0.12, 0.04],
  ],
  flag: [[700, 0, 0.08, 0.045, 940]],
  unflag: [[700, 0, 0.08, 0.035, 520]],
  count: [[440, 0, 0.16, 0.05]],
  go: [[880, 0, 0.4, 0.05]],
  won: [
    [523, 0, 0.3, 0.05],
    [659, 0.09, 0.3, 0.05],
    [784, 0.18, 0.3, 0.05],
    [1047, 0.27, 0.5, 0.05],
  ],
  // The higher note is for a phone, whose speaker cannot give the lower.
  lost: [
    [165, 0, 0.45, 0.07, 82],
    [392, 0, 0.35, 0.03, 196],
  ],
};

/** @param {BaseAudioContext} context @param {keyof typeof TONES} name @param {number} at on the context's clock */
export function playTone(context, name, at) {
  for (const [hertz, delay, seconds, level, toHertz = hertz] of /** @type {Note[]} */ (TONES[name])) {
    const [start, end] = [at + delay, at + delay + seconds];
    const oscillator = new OscillatorNode(context, { type: "triangle", frequency: hertz });
    oscillator.frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(toHertz, end);
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(level, start + ATTACK_SECONDS)
      .exponentialRampToValueAtTime(level * DECAYS_TO, end - RELEASE_SECONDS)
      .linearRampToValueAtTime(0, end);
    oscillator.connect(envelope).connect(context.destination);
    oscillator.start(start);
    oscillator.stop(end);
  }
}
