// A phone may reload a page by itself, as after the camera. With no signal, use the form's copy.

addEventListener("install", () => skipWaiting());

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !["document", "script", "style"].includes(request.destination)) return;
  const copy = async () => (await caches.match(request, { ignoreVary: true })) ?? Response.error();
  event.respondWith(fetch(request).catch(copy));
});
