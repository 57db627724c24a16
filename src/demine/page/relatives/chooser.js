/** The dialog of a new game's options. */

import { dialogOpener } from "../ui/dialog.js";
import { byId, choice, make, setShown, setText } from "../ui/dom.js";
import { capital } from "../ui/words.js";

/** @typedef {Record<string, string | number | boolean | null>} Options */

/**
 * One field of the game's options.
 * @template [Values=Options]
 * @template {keyof Values} [Key=keyof Values]
 * @template [Choice=string | number]
 * @typedef {object} Field
 * @property {Key} name
 * @property {string} label
 * @property {"number" | "switch" | "cards" | "list" | "text"} kind
 * @property {[value: Choice, label: string, note?: string][]} [choices] of cards or a list
 * @property {number} [min]
 * @property {number} [max]
 * @property {string} [placeholder] an empty number is null
 * @property {(options: Values) => boolean} [when] it is shown, and sent, only while this holds
 * @property {(value: Choice, options: Values) => boolean} [offers] whether a card can be chosen
 */

/** @param {Field} field @param {Options[string] | undefined} value @returns {[HTMLElement, () => Options[string]]} */
function control({ name, label, kind, choices = [], min, max, placeholder = "" }, value) {
  if (kind === "cards") {
    const cards = choices.map(([each, title, note]) =>
      choice(name, String(each), each === value, title, make("span", { className: "note" }, note ?? "")),
    );
    const group = make("div", { className: "choices" }, ...cards);
    const read = () => (choices[cards.findIndex((card) => card.querySelector(":checked"))] ?? choices[0])[0];
    return [make("fieldset", {}, make("legend", {}, label), group), read];
  }
  if (kind === "text") {
    const area = make("textarea", {
      name,
      rows: 7,
      placeholder,
      spellcheck: false,
      value: String(value ?? ""),
    });
    return [make("label", {}, label, area), () => area.value];
  }
  /** @param {HTMLElement} input */
  const row = (input) => make("label", { className: "row" }, label, input);
  if (kind === "list") {
    const options = choices.map(([each, title]) => new Option(title, String(each), false, each === value));
    const list = make("select", { name }, ...options);
    return [row(list), () => choices[list.selectedIndex][0]];
  }
  if (kind === "switch") {
    const box = make("input", { name, type: "checkbox", checked: value === true });
    return [row(box), () => box.checked];
  }
  const limits = { min: String(min ?? ""), max: String(max ?? ""), required: !placeholder };
  const input = make("input", { name, type: "number", placeholder, value: String(value ?? ""), ...limits });
  return [row(input), () => (input.value ? input.valueAsNumber : null)];
}

/**
 * Put away the cards that the other options rule out. If one was chosen, the last that is left takes its place.
 * @param {Field} field @param {HTMLElement} element @param {Options} options
 */
function offerCards({ choices = [], offers }, element, options) {
  if (!offers) return;
  const inputs = [...element.querySelectorAll("input")];
  for (const [index, input] of inputs.entries()) input.disabled = !offers(choices[index][0], options);
  const last = inputs.findLast(({ disabled }) => !disabled);
  if (last && inputs.some(({ checked, disabled }) => checked && disabled)) last.checked = true;
}

/**
 * Gives the function that opens it.
 * @param {(options: Options, seed: string | null) => Promise<string | null>} start gives why it was refused
 */
export function chooser(start) {
  const [form, seed] = [byId("new-form", HTMLFormElement), byId("seed", HTMLInputElement)];
  const open = dialogOpener("new-dialog");
  /** What was entered and has started no game. It is there again when the dialog reopens. @type {Options} */
  let draft = {};
  let draftSeed = "";
  seed.oninput = () => {
    draftSeed = seed.value;
  };

  /** @param {Field[]} fields @param {Options} options @param {string} givenSeed @param {string} note */
  return (fields, options, givenSeed, note) => {
    const controls = fields.map((field) => {
      const [element, read] = control(field, { ...options, ...draft }[field.name]);
      return { field, element, read };
    });
    /** @param {typeof controls} some */
    const valuesOf = (some) => Object.fromEntries(some.map(({ field, read }) => [field.name, read()]));
    const showWhatApplies = () => {
      for (const { field, element } of controls) {
        const applies = field.when?.(valuesOf(controls)) ?? true;
        setShown(element, applies);
        for (const input of element.querySelectorAll("input")) input.disabled = !applies;
        if (applies) offerCards(field, element, valuesOf(controls));
      }
    };
    form.oninput = () => {
      showWhatApplies();
      draft = valuesOf(controls);
    };
    form.onsubmit = async (event) => {
      event.preventDefault();
      if (form.ariaBusy) return;
      form.ariaBusy = "true";
      const refusal = await start(
        valuesOf(controls.filter(({ element }) => !element.hidden)),
        seed.value.trim() || null,
      );
      form.ariaBusy = null;
      setText(byId("new-error"), capital(refusal ?? ""));
      if (refusal !== null) return;
      draft = valuesOf(controls.filter(({ element }) => element.hidden));
      draftSeed = "";
      byId("new-dialog", HTMLDialogElement).close();
      document.getElementById("board")?.focus();
    };
    byId("new-fields").replaceChildren(...controls.map(({ element }) => element));
    seed.value = givenSeed || draftSeed;
    setText(byId("new-note"), note);
    setText(byId("new-error"), "");
    showWhatApplies();
    open();
    // So that Enter plays. To scroll there would hide the top of a long form.
    form.querySelector("button")?.focus({ preventScroll: true });
  };
}
