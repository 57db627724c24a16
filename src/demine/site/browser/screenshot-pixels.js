/** Pillow has no build for the browser, so on the site the browser decodes a screenshot for the reader. */

import { RELEASE } from "./release.js";

/** Phones allow no canvas of many megapixels, so a picture is taken a strip at a time. */
const STRIP_PIXELS = 2 ** 21;

/** @param {number} number */
const grouped = (number) => number.toLocaleString("en");

/** Loading an image reads its header, and only drawing it decodes the rest. @param {Blob} file */
async function checkSize(file) {
  const image = new Image();
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () =>
      reject(
        new Error("the browser cannot open this picture: it is damaged, too large or of an unknown kind"),
      );
    image.src = URL.createObjectURL(file);
  }).finally(() => URL.revokeObjectURL(image.src));
  const { naturalWidth: width, naturalHeight: height } = image;
  if (width * height > RELEASE.mostPixels)
    throw new Error(
      `the picture is too large, at ${grouped(width)} by ${grouped(height)}: the limit is ${grouped(RELEASE.mostPixels)} pixels`,
    );
}

/** RGB bytes, upright and on white, as Pillow gives them. @param {Blob} file @param {AbortSignal} [signal] */
export async function pixelsOf(file, signal) {
  await checkSize(file);
  const image = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => {
    throw new Error("the picture is damaged: the browser cannot decode it");
  });
  const { width, height } = image;
  const pixels = new Uint8Array(3 * width * height);
  const rows = Math.min(Math.ceil(STRIP_PIXELS / width), height, 2 ** 12);
  const canvas = Object.assign(document.createElement("canvas"), { width, height: rows });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  pen.fillStyle = "#ffffff";
  try {
    for (let top = 0; top < height; top += rows) {
      signal?.throwIfAborted();
      pen.fillRect(0, 0, width, rows);
      pen.drawImage(image, 0, -top);
      dropAlpha(pen.getImageData(0, 0, width, Math.min(rows, height - top)).data, pixels, 3 * width * top);
      // So that the wait is shown, and can be cancelled.
      await new Promise((resolve) => setTimeout(resolve));
    }
  } finally {
    image.close();
  }
  return { pixels, decoded: [width, height] };
}

/** @param {Uint8ClampedArray} rgba @param {Uint8Array} rgb @param {number} start */
function dropAlpha(rgba, rgb, start) {
  for (let from = 0, to = start; from < rgba.length; from += 4, to += 3) {
    rgb[to] = rgba[from];
    rgb[to + 1] = rgba[from + 1];
    rgb[to + 2] = rgba[from + 2];
  }
}
