/**
 * Serves one whole version of the site from the cache. The builder puts `KEPT` before this text, so that each
 * version is another script. A newer one waits until no tab uses this one, or the last tab asks for it.
 */

/** @type {{version: string, game: Record<string, string>, rest: Record<string, string>}} each file's path and digest */
// @ts-expect-error
const { version, game, rest } = KEPT;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `demine ${worker.registration.scope} `;
const CACHE = PREFIX + version;
const DOWNLOADS_AT_ONCE = 6;
const digests = new Map(Object.entries({ ...game, ...rest }));

/** @param {string} path */
const addressOf = (path) => new URL(path, worker.registration.scope).href;

/** A few files have the same path in two versions. Their digests keep out those of another. @param {string} path */
async function keep(path) {
  const [cache, address] = [await caches.open(CACHE), addressOf(path)];
  if (await cache.match(address)) return;
  const isFixed = /-[0-9a-f]{10}\b/.test(path);
  const response =
    (isFixed && (await caches.match(address))) ||
    (await fetch(address, { integrity: digests.get(path), cache: isFixed ? "default" : "reload" }));
  if (!response.ok) throw new Error(`${address} is missing`);
  // Some hosts redirect `.html` away, and a browser will not show a kept answer that was redirected.
  await cache.put(address, response.redirected ? new Response(response.body, response) : response);
}

/** @param {Record<string, string>} files */
async function keepAll(files) {
  const paths = Object.keys(files);
  const download = async () => {
    for (let path = paths.shift(); path !== undefined; path = paths.shift()) await keep(path);
  };
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, download));
}

// A first version can serve the game before it has the rest. A later one must come whole.
worker.addEventListener("install", (event) =>
  event.waitUntil(keepAll(worker.registration.active ? { ...game, ...rest } : game)),
);

worker.addEventListener("activate", (event) => {
  const tidy = async () => {
    for (const name of await caches.keys())
      if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
    await worker.clients.claim();
  };
  event.waitUntil(tidy());
});

worker.addEventListener("message", (event) => {
  const update = async () => {
    const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
    const pages = windows.filter(({ url }) => url.startsWith(worker.registration.scope));
    const isAlone = pages.filter(({ frameType }) => frameType !== "nested").length <= 1;
    event.ports[0].postMessage(isAlone);
    if (isAlone) await worker.skipWaiting();
  };
  event.waitUntil(event.data === "update" ? update() : keepAll({ ...game, ...rest }));
});

/** @param {Request} request @param {string} path */
async function answer(request, path) {
  // The machine code from the first visit lies in the browser's own cache, and saves the second a whole second.
  if (path.endsWith(".wasm")) {
    const cached = await fetch(request, { cache: "only-if-cached", mode: "same-origin" }).catch(() => null);
    if (cached?.ok) return cached;
  }
  return (await caches.match(addressOf(path), { cacheName: CACHE })) ?? fetch(request);
}

worker.addEventListener("fetch", (event) => {
  const { origin, pathname, search } = new URL(event.request.url);
  const path = (origin + pathname).slice(worker.registration.scope.length).replace(/index\.html$/, "");
  if (!event.request.url.startsWith(worker.registration.scope)) return;
  if (digests.has(`${path}/`)) event.respondWith(Response.redirect(`${addressOf(path)}/${search}`));
  else if (digests.has(path)) event.respondWith(answer(event.request, path));
});
