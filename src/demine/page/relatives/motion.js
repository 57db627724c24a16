/** One movement at a time: starting another ends the last. */
export class Motion {
  #frame = 0;

  /** Draw now, and then on each frame. @param {() => boolean} draw gives whether there is more to come */
  run(draw) {
    cancelAnimationFrame(this.#frame);
    if (draw()) this.#frame = requestAnimationFrame(() => this.run(draw));
  }
}
