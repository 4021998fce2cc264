// Serves the copy that offline.js keeps. The build adds JupyterLite's worker below, for `input`.
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { scope } = self.registration;
  const name = request.url.slice(scope.length).split(/[?#]/)[0].replace(/(^|\/)$/, "$1index.html");
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const kept = () => caches.match(scope + name, { cacheName: `game-tree-course ${new URL(scope).pathname}`, ignoreVary: true });

  // A folder that has a hash in its name never changes.
  if (/^(course|runtime|jupyter)\/[0-9a-f]{12}\//.test(name)) {
    return event.respondWith(kept().then((copy) => copy ?? fetch(request), () => fetch(request)));
  }

  // All else comes from the server, so that an update shows at once, unless the server is slow or gone.
  const fresh = fetch(request, { cache: "no-cache" });
  if (request.cache === "reload" && request.mode !== "navigate") return event.respondWith(fresh);
  const soon = new Promise((resolve) => {
    fresh.then(resolve, () => resolve());
    setTimeout(resolve, 3000);
  });
  event.respondWith(soon.then(async (response) => (response?.ok ? response : ((await kept()) ?? fresh))));
});
