import { fileLink } from "../addresses.js";
import { setIcon } from "../art/icons.js";

/**
 * The element with an id, checked to be of a kind.
 * @template {Element} [T=HTMLElement]
 * @param {string} id @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`The page lacks #${id}.`);
  return /** @type {T} */ (/** @type {Element} */ (found));
}

/**
 * A new element. Strings among its children stay text.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Partial<HTMLElementTagNameMap[K]>} [properties] @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * The same for SVG, which is set up by attributes.
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag @param {Record<string, string | number>} [attributes] @param {(Node | string)[]} children
 */
export function makeSvg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * A round button that shows only an icon.
 * @param {string} icon @param {string} label
 * @param {{command?: string, id?: string, title?: string, kind?: string}} [more] `kind` is a further class
 */
export function iconButton(icon, label, { command, id, title = label, kind = "" } = {}) {
  const button = make("button", {
    type: "button",
    className: `quiet round ${kind}`,
    ariaLabel: label,
    title,
  });
  if (id) button.id = id;
  if (command) button.dataset.command = command;
  setIcon(button, icon);
  return button;
}

/** Load a style sheet that the page does not link to. @param {string} name @param {string} [folder] */
export function addStyle(name, folder = "style") {
  const link = make("link", { rel: "stylesheet", href: fileLink(`${folder}/${name}.css`) });
  document.head.append(link);
  return new Promise((resolve) => {
    link.onload = link.onerror = resolve;
  });
}

/** Have the browser save a file. @param {BlobPart} bytes @param {string} name */
export function download(bytes, name) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Leaves unchanged text alone, which saves a layout. @param {Element} element @param {string | number} text */
export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = String(text);
}

/** Unlike `hidden`, this leaves the page alone if nothing changes. @param {Element} element @param {boolean} shown */
export function setShown(element, shown) {
  element.toggleAttribute("hidden", !shown);
}

/**
 * One card in a group of radio buttons.
 * @param {string} group @param {string} value @param {boolean} checked @param {(Node | string)[]} face
 */
export function choice(group, value, checked, ...face) {
  return make("label", {}, make("input", { type: "radio", name: group, value, checked }), ...face);
}

/** The value of the checked card in a group. @param {HTMLFormElement} form @param {string} group */
export const chosen = (form, group) => String(new FormData(form).get(group) ?? "");

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
