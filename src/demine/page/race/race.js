/** @import { AboutRace, Finish, RaceNews, Racer, RaceStanding } from "../generated/types.js" */

/** @typedef {{racer: Racer, place: number, percent: number}} Position */

/** The page's copy of what everyone may see of a race. */
export class Race {
  /** @type {AboutRace | null} */
  about = null;
  /** @type {Map<number, Racer>} */
  racers = new Map();
  /** @type {Finish[][]} */
  rounds = [];
  /** @type {RaceStanding[]} */
  standings = [];
  you = 0;

  /** @type {Map<number, number>} */
  #progress = new Map();
  #zeroAt = 0;

  /** @param {RaceNews} news */
  follow({
    clock_ms,
    you,
    about,
    racers = [],
    gone = [],
    progress = [],
    kept_rounds = 0,
    rounds,
    standings,
  }) {
    if (you !== undefined) {
      [this.you, this.rounds, this.standings] = [you, [], []];
      this.racers.clear();
    }
    this.#zeroAt = performance.now() - clock_ms;
    this.about = about ?? this.about;
    for (const racer of racers) this.racers.set(racer.id, racer);
    for (const id of gone) this.racers.delete(id);
    for (let i = 0; i < progress.length; i += 2) this.#progress.set(progress[i], progress[i + 1]);
    if (rounds) this.rounds = [...this.rounds.slice(0, kept_rounds), ...rounds];
    this.standings = standings ?? this.standings;
  }

  /** The round's clock, which is below zero during the countdown. */
  get clockMs() {
    return performance.now() - this.#zeroAt;
  }

  get me() {
    return this.racers.get(this.you);
  }

  get isOrganiser() {
    return this.about?.organiser === this.you;
  }

  get isStarter() {
    return this.about?.starter === this.you;
  }

  get isRunning() {
    return this.about?.phase === "countdown" || this.about?.phase === "racing";
  }

  /** Whether a racer is in the round, or will be when the countdown ends. @param {Racer} racer */
  takesPart(racer) {
    return this.about?.phase === "countdown" ? !racer.watches : !!racer.outcome;
  }

  /** Who is where in the round, ordered as its results would be if it ended now. @returns {Position[]} */
  positions() {
    const positions = [...this.racers.values()]
      .filter((racer) => this.takesPart(racer))
      .map((racer) => ({ racer, place: 1, percent: this.#progress.get(racer.id) ?? 0 }))
      .sort(compare);
    positions.forEach((position, i) => {
      position.place = i && !compare(positions[i - 1], position) ? positions[i - 1].place : i + 1;
    });
    return positions;
  }
}

/** @param {Position} a @param {Position} b */
function compare(a, b) {
  if (a.racer.outcome === "cleared" && b.racer.outcome === "cleared")
    return (a.racer.ms ?? 0) - (b.racer.ms ?? 0);
  return b.percent - a.percent || (a.racer.mines_hit ?? 0) - (b.racer.mines_hit ?? 0);
}
