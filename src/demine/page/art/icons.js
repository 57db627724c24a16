const RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0";

/** Line drawings in a box of 24 by 24. @type {Record<string, string>} */
const ICONS = {
  back: "M14.5 5.5 8 12l6.5 6.5",
  bars: "M6 20v-7M12 20V4M18 20V9",
  bulb: "M9.3 16.5C9.3 13.8 6 13 6 9a6 6 0 1 1 12 0c0 4-3.3 4.8-3.3 7.5zM10 20.3h4",
  calendar:
    "M6.5 5.5h11q2.5 0 2.5 2.5v9.5Q20 20 17.5 20h-11Q4 20 4 17.5V8q0-2.5 2.5-2.5M4 10.5h16M8.5 3.5v3.5M15.5 3.5v3.5",
  chart: "M4 4v16h16M8 15l3.5-4.5 3 2.5L19.5 6.5",
  check: "M5 12.5l4.7 4.7L19 7.5",
  cap: "M2.5 9.5 12 5l9.5 4.5L12 14zM6.5 11.7v4.3c3 3 8 3 11 0v-4.3M21.5 9.5V15",
  chequer: "M5 21V4h14v10H5M5 9h14M9.7 4v10M14.3 4v10",
  clock: `${RING}M12 7v5l3.2 2`,
  close: "M6 6l12 12M18 6 6 18",
  copy: "M10.5 8.5H18q2 0 2 2V18q0 2-2 2h-7.5q-2 0-2-2v-7.5q0-2 2-2M15.5 5.3Q15.3 4 13.5 4H6Q4 4 4 6v7.5q0 1.8 1.3 2",
  cube: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
  film: "M6 5h12q2.5 0 2.5 2.5v9Q20.5 19 18 19H6q-2.5 0-2.5-2.5v-9Q3.5 5 6 5M10.2 9v6l5-3z",
  dice: "M7 4h10q3 0 3 3v10q0 3-3 3H7q-3 0-3-3V7q0-3 3-3M8.5 8.5v.1M15.5 8.5v.1M12 12v.1M8.5 15.5v.1M15.5 15.5v.1",
  download: "M12 4v11M7.5 10.5 12 15l4.5-4.5M5 19.5h14",
  first: "M18 5.5v13L9 12zM5.5 5.5v13",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  flag: "M6.5 21V3.5M6.5 4 19 9 6.5 14",
  folder: "M3.5 7q0-2 2-2h4l2 2.5h7q2 0 2 2V17q0 2-2 2h-13q-2 0-2-2z",
  grass: "M4 20h16M12 20V5M8.5 20C8.5 15 7 12 4.5 10M15.5 20c0-5 1.5-8 4-10",
  grid: "M4 4h6.3v6.3H4zM13.7 4H20v6.3h-6.3zM4 13.7h6.3V20H4zM13.7 13.7H20V20h-6.3z",
  help: `${RING}M9.5 9.6C9.5 6.4 14.5 6.4 14.5 9.5c0 2-2.5 2-2.5 4M12 16.7v.1`,
  info: `${RING}M12 11v5.5M12 7.5v.1`,
  layers: "M9 3h6v6H9zM3 9h18v6H3zM9 9v12h6V9",
  link: "M9.5 14.5l5-5M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
  lens: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15.3 15.3 20.5 20.5",
  menu: "M4 6.5h16M4 12h16M4 17.5h16",
  minus: "M5 12h14",
  next: "M9.5 5.5 16 12l-6.5 6.5",
  paste: "M9 5H7Q5 5 5 7v12q0 2 2 2h10q2 0 2-2V7q0-2-2-2h-2M9 3h6v4H9zM9 12h6M9 16h4",
  pause: "M7 5h2.5v14H7zM14.5 5H17v14h-2.5z",
  peel: "M4 9.5l8 4 8-4M4 14.5l8 4 8-4M9 5.5h6",
  pencil: "M4.5 19.5l1-4.5L16 4.5 19.5 8 9 18.5zM13.5 7l3.5 3.5",
  percent:
    "M18 5.5 6 18.5M4.8 7.5a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M14.2 16.5a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
  picture:
    "M6 5h12q2.5 0 2.5 2.5v9Q20.5 19 18 19H6q-2.5 0-2.5-2.5v-9Q3.5 5 6 5M3.5 16 9 11l4.5 4.5L16 13l4.5 4M15.5 9v.1",
  piece: "M4 8h4.7a2.6 2.6 0 1 1 2.6 0H16v4.7a2.6 2.6 0 1 1 0 2.6V20H4v-4.2a2.2 2.2 0 1 0 0-3.6z",
  play: "M7.5 5v14L19 12z",
  plus: "M5 12h14M12 5v14",
  pointer: "M6 3.5 18.5 13l-5.7 1.2L9.5 19.5z",
  redo: "M15.5 4.5 20 9l-4.5 4.5M20 9H9.5a5.2 5.2 0 0 0 0 10.4H14",
  replay: "M19.3 14.5A7.7 7.7 0 1 1 17.8 7L20 9.3M20 4.3v5h-5",
  robot:
    "M7 8h10q2.5 0 2.5 2.5v7Q19.5 20 17 20H7q-2.5 0-2.5-2.5v-7Q4.5 8 7 8M12 8V4M9 12.5v2M15 12.5v2M1.5 13v2M22.5 13v2",
  sliders:
    "M4 7.5h8M18 7.5h2M12.5 7.5a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M4 16.5h2M12 16.5h8M6.5 16.5a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
  spade: "M17 3l4 4M19 5l-9 9M8 10l6 6-3 3C9 21 6 21 3.5 20.5 3 18 3 15 5 13z",
  step: "M6 5.5v13l9-6.5zM18.5 5.5v13",
  target: `${RING}M7.5 12a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0M12 12v.1`,
  trash: "M4.5 7h15M9.5 7V4h5v3M6.5 7l.8 13h9.4l.8-13M10 11v5M14 11v5",
  trophy:
    "M7.5 4h9v6a4.5 4.5 0 0 1-9 0zM7.5 6H4c0 3.5 1.5 5 3.7 5.3M16.5 6H20c0 3.5-1.5 5-3.7 5.3M12 14.5V20M8.5 20h7",
  upload: "M12 15.5V4M7.5 8.5 12 4l4.5 4.5M4.5 15v2.5Q4.5 20 7 20h10q2.5 0 2.5-2.5V15",
  unpeel: "M4 9.5l8 4 8-4M4 14.5l8 4 8-4M9 5.5h6M12 2.5v6",
  undo: "M8.5 4.5 4 9l4.5 4.5M4 9h10.5a5.2 5.2 0 0 1 0 10.4H10",
};

const SVG = "http://www.w3.org/2000/svg";

/** Put an icon at the start of an element, in place of any that it had. @param {Element} element @param {string} name */
export function setIcon(element, name) {
  let path = element.querySelector(":scope > .icon path");
  if (!path) {
    const icon = document.createElementNS(SVG, "svg");
    icon.classList.add("icon");
    icon.setAttribute("viewBox", "0 0 24 24");
    icon.ariaHidden = "true";
    path = icon.appendChild(document.createElementNS(SVG, "path"));
    element.prepend(icon);
  }
  if (path.getAttribute("d") !== ICONS[name]) path.setAttribute("d", ICONS[name]);
}

/** Add line drawings that only one page needs. @param {Record<string, string>} paths */
export function addIcons(paths) {
  Object.assign(ICONS, paths);
}

export function drawIcons() {
  for (const element of document.querySelectorAll("[data-icon]")) {
    setIcon(element, element.getAttribute("data-icon") ?? "");
  }
}
