// The page is asked of the host first, so a rebuilt site is taken up. Every other file is in a
// folder that is named after its content, so one that has been kept is never out of date.

const HOME = registration.scope;
const PATIENCE = 4000; // milliseconds, for a network that is there but does not answer

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  if (request.mode === "navigate" && [HOME, `${HOME}index.html`].includes(address)) {
    event.respondWith(page(request));
  } else if (request.mode !== "navigate" && address.startsWith(HOME)) {
    event.respondWith(kept(address).then((file) => file ?? fetch(request)));
  }
});

async function page(request) {
  const old = await kept(HOME);
  const asking = fetch(request, { cache: "no-cache" });
  if (!old) return asking;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const answer = await Promise.race([asking.catch(() => null), late]);
  return answer && answer.status < 500 ? answer : old;
}

function kept(address) {
  return caches.match(address, { cacheName: HOME, ignoreVary: true });
}
