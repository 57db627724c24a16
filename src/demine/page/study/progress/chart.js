/** @import { Figure, Source } from "./figures.js" */
/** @import { Chart as Plot, Point, Series } from "../../generated/types.js" */
import { goTo, reviewLink } from "../../addresses.js";
import { make, makeSvg } from "../../ui/dom.js";
import { plural } from "../../ui/words.js";
import { gamesOf, SOURCES, valueText } from "./figures.js";

/** @typedef {{point: Point, source: Source, x: number, y: number}} Mark */

const MARGIN = { left: 48, right: 10, top: 10, bottom: 26 };
const INSET = 12;
const LABEL_WIDTH = 130;
const FEW = 30;
const STEADY_GAMES = 10;
const REACH = 24;
const DAY_MS = 86_400_000;

/** Round values that span these, from the lowest. @param {number[]} values @param {number} [ceiling] */
function ticksFor(values, ceiling = Infinity) {
  let [low, high] = [Math.min(...values), Math.max(...values)];
  if (high - low < 1e-3) [low, high] = [Math.max(low * 0.8 - 0.01, 0), Math.min(high * 1.2 + 0.1, ceiling)];
  const rough = (high - low) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((each) => each * power >= rough - 1e-9) ?? 10);
  const first = Math.floor(low / step + 1e-9);
  return Array.from({ length: Math.ceil(high / step - 1e-9) - first + 1 }, (_, i) => (first + i) * step);
}

/** Without the start of a long series, where the average of a few games swings wildly. @param {Series | null} series */
function steady(series) {
  if (!series) return [];
  let games = 0;
  return series.points.filter((point) => {
    games += point.games;
    return games >= STEADY_GAMES || series.games < 3 * STEADY_GAMES;
  });
}

/** Dates along the games, no finer than their span calls for. @param {Mark[]} marks @param {number} width */
function dateLabels(marks, width) {
  const span = marks[marks.length - 1].point.last - marks[0].point.first;
  /** @type {Intl.DateTimeFormatOptions} */
  const day = span > 300 * DAY_MS ? { month: "short", year: "numeric" } : { month: "short", day: "numeric" };
  const format = new Intl.DateTimeFormat(
    undefined,
    span < 2 * DAY_MS ? { dateStyle: "medium", timeStyle: "short" } : day,
  );
  const room = LABEL_WIDTH * (span < 2 * DAY_MS ? 2 : 1);
  const count = Math.min(marks.length, Math.max(2, Math.floor(width / room) + 1));
  const labels = Array.from({ length: count }, (_, i) => {
    const { x, point } = marks[Math.round((i * (marks.length - 1)) / Math.max(count - 1, 1))];
    const anchor = marks.length === 1 ? "middle" : i === 0 ? "start" : i === count - 1 ? "end" : "middle";
    return { x, anchor, text: format.format(i ? point.last : point.first) };
  });
  return labels.filter(({ text }, i) => text !== labels[i - 1]?.text);
}

/** A figure over games in the order played: a mark for each, and a line for their moving average. */
export class Chart {
  #box;
  #tip = make("div", { className: "tip", role: "status" });
  #ring = makeSvg("circle", { r: 7 });
  /** @type {{plot: Plot, figure: Figure, nothing: string} | null} */
  #shown = null;
  /** From left to right. @type {Mark[]} */
  #marks = [];
  #picked = -1;

  /** @param {HTMLElement} box */
  constructor(box) {
    this.#box = box;
    Object.assign(box, { tabIndex: 0, role: "group" });
    new ResizeObserver(() => this.#draw()).observe(box);
    let wasPicked = false;
    box.onpointermove = (event) => this.#pick(this.#nearest(event));
    box.onpointerdown = (event) => {
      // A first tap only shows the tip.
      wasPicked = this.#picked === this.#nearest(event, REACH);
      this.#pick(this.#nearest(event));
    };
    box.onclick = (event) => wasPicked && this.#nearest(event, REACH) === this.#picked && this.#review();
    box.onpointerleave = ({ pointerType }) => pointerType === "mouse" && this.#pick(-1);
    box.onblur = () => this.#pick(-1);
    box.onkeydown = (event) => this.#press(event);
  }

  /** @param {Plot} plot @param {Figure} figure @param {string} nothing what to say if there are no games */
  show(plot, figure, nothing) {
    this.#shown = { plot, figure, nothing };
    this.#box.ariaLabel = `${figure.name} over ${plural(plot.games, figure.noun)}. Arrow keys go through them.`;
    this.#draw();
  }

  #draw() {
    const { clientWidth: width, clientHeight: height } = this.#box;
    if (!this.#shown || !width) return;
    const { plot, figure, nothing } = this.#shown;
    this.#marks = [];
    this.#pick(-1);
    if (!plot.games) return this.#box.replaceChildren(make("p", { className: "nothing" }, nothing));

    const [left, right, bottom] = [MARGIN.left, width - MARGIN.right, height - MARGIN.bottom];
    /** @param {Point} point */
    const level = (point) => (figure.averageOnly ? point.average : point.value);
    /** @param {Source} source */
    const drawn = (source) => (figure.averageOnly ? steady(plot[source]) : (plot[source]?.points ?? []));
    const points = SOURCES.flatMap(drawn);
    const values = points.flatMap((point) => [level(point), point.average]);
    const ticks = ticksFor(figure.averageOnly ? [0, ...values] : values, figure.ceiling);
    const [low, high] = [ticks[0], ticks[ticks.length - 1]];
    /** @param {number} value */
    const y = (value) => bottom - ((value - low) / (high - low)) * (bottom - MARGIN.top);
    /** @param {Point} point */
    const x = ({ place }) =>
      left + INSET + (plot.games > 1 ? place / (plot.games - 1) : 0.5) * (right - left - 2 * INSET);

    const rules = ticks.flatMap((tick) => {
      const amount = Number((figure.unit ? 100 * tick : tick).toPrecision(6));
      return [
        makeSvg("line", { class: "rule", x1: left, x2: right, y1: y(tick), y2: y(tick) }),
        makeSvg("text", { x: left - 8, y: y(tick) + 4, "text-anchor": "end" }, amount + (figure.unit ?? "")),
      ];
    });
    const few = points.length <= FEW;
    const series = SOURCES.map((source) => {
      const marks = drawn(source).map((point) => ({ point, source, x: x(point), y: y(level(point)) }));
      this.#marks.push(...marks);
      const line = steady(plot[source])
        .map((point) => `${x(point)},${y(point.average)}`)
        .join(" ");
      const dots = (figure.averageOnly && marks.length > FEW ? [] : marks).map((mark) =>
        dot(mark, few ? 4.5 : 3),
      );
      return makeSvg("g", { class: source }, ...dots, makeSvg("polyline", { class: "trend", points: line }));
    });
    this.#marks.sort((one, other) => one.x - other.x);
    const dates = dateLabels(this.#marks, right - left).map(({ x, anchor, text }) =>
      makeSvg("text", { x, y: height - 4, "text-anchor": anchor }, text),
    );
    const frame = { width, height, class: few ? "few" : "", "aria-hidden": "true" };
    this.#box.replaceChildren(makeSvg("svg", frame, ...rules, ...dates, ...series, this.#ring), this.#tip);
  }

  /** @param {MouseEvent} event @param {number} [reach] */
  #nearest({ clientX, clientY }, reach = Infinity) {
    const { left, top } = this.#box.getBoundingClientRect();
    const distances = this.#marks.map(({ x, y }) => Math.hypot(left + x - clientX, top + y - clientY));
    const least = Math.min(...distances);
    return least <= reach ? distances.indexOf(least) : Number.NaN;
  }

  /** @param {number} index */
  #pick(index) {
    this.#picked = index;
    const mark = this.#marks[index];
    this.#tip.hidden = !mark;
    this.#ring.setAttribute("visibility", mark ? "visible" : "hidden");
    if (!mark || !this.#shown) return;
    const { point, source, x, y } = mark;
    const { figure } = this.#shown;
    this.#ring.setAttribute("class", `ring ${source}`);
    this.#ring.setAttribute("transform", `translate(${x} ${y})`);
    const lines = [gamesOf(point, source, figure), `Moving average ${figure.text(point.average)}`];
    this.#tip.replaceChildren(
      make("b", {}, valueText(point, figure)),
      ...lines.map((line) => make("span", {}, line)),
    );
    const { offsetWidth: width, offsetHeight: height } = this.#tip;
    this.#tip.style.left = `${Math.max(0, Math.min(x - width / 2, this.#box.clientWidth - width))}px`;
    this.#tip.style.top = `${y > height + 14 ? y - height - 14 : y + 14}px`;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const last = this.#marks.length - 1;
    const from = this.#picked < 0 ? last + 1 : this.#picked;
    const index = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: last }[event.key];
    if (event.key === "Enter") this.#review();
    if (event.key === "Escape") this.#pick(-1);
    if (index === undefined || event.altKey) return;
    event.preventDefault();
    this.#pick(Math.max(0, Math.min(index, last)));
  }

  #review() {
    const point = this.#marks[this.#picked]?.point;
    if (point?.games === 1) goTo(reviewLink(point.id));
  }
}

/** Imported games differ in shape as well as colour. @param {Mark} mark @param {number} r */
function dot({ source, x, y }, r) {
  if (source === "own") return makeSvg("circle", { class: "dot", cx: x, cy: y, r });
  const s = 1.3 * r;
  return makeSvg("path", { class: "dot", d: `M${x} ${y - s}l${s} ${s}l${-s} ${s}l${-s} ${-s}z` });
}
