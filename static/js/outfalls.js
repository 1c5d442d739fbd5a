// Keeps the screening form's entries through a dropped connection. The form works without this.

import { Draft } from "./drafts.js";

const form = document.querySelector("form.screening");
const part = (name) => document.querySelector(`[data-${name}]`);
const draft = new Draft(`screening/${form.dataset.user}/${form.dataset.outfall}`);
// One for each outfall, so that whoever opened the form last replaces the copy before.
const pageCopy = `screening/${form.dataset.outfall}`;
const picker = form.elements.photos;
const button = form.querySelector(".send button");
// The one-time key is among them, so that no later send can save the screening twice.
const fields = [...form.elements].filter(({ name }) => name && !["csrfmiddlewaretoken", "photos"].includes(name));
const [ANSWER_MS, MS_PER_BYTE] = [30_000, 1 / 20];

let photos = [];
let photoWork = Promise.resolve();
const stored = { entries: true, photos: true };

class NotSent extends Error {}

function say(words, failed = false) {
  const status = part("status");
  if (status.textContent !== words) status.textContent = words;
  status.classList.toggle("failed", failed);
}

function whereKept() {
  if (stored.entries && stored.photos) return "Your entries are kept on this device.";
  return `This browser cannot keep your ${stored.entries ? "photos" : "entries"}, so leave this page open.`;
}

function entries() {
  const given = fields.filter(({ type, checked }) => checked || !["radio", "checkbox"].includes(type));
  return Object.fromEntries(given.map(({ name, value }) => [name, value]));
}

function keep() {
  stored.entries = draft.write(entries());
  say(`Not sent yet. ${whereKept()}`);
}

function warnOfRain() {
  const hours = form.elements.dry_hours.value.trim();
  part("wet").hidden = !(hours && Number(hours) < Number(form.dataset.dryHours));
}

function showPhoto(photo) {
  const row = part("photo").content.firstElementChild.cloneNode(true);
  const [canvas, name, remove] = row.children;
  name.textContent = photo.name;
  remove.ariaLabel = `Remove ${photo.name}`;
  remove.addEventListener("click", () => {
    changePhotos(() => photos.filter((other) => other !== photo));
    picker.focus();
  });
  createImageBitmap(new Blob([photo.bytes]), { resizeHeight: canvas.height }).then(
    (picture) => canvas.getContext("2d").drawImage(picture, (canvas.width - picture.width) / 2, 0),
    () => canvas.remove(),
  );
  return row;
}

function showPhotos() {
  part("photos").replaceChildren(...photos.map(showPhoto));
}

// One change at a time, in the order made.
function changePhotos(change) {
  photoWork = photoWork
    .then(async () => {
      photos = await change();
      stored.photos = await draft.writePhotos(photos);
      showPhotos();
      keep();
    })
    .catch(() => say("That photo could not be read. Attach it again.", true));
}

// A camera gives one photo at a time, and each would otherwise replace the last.
function takePhotos() {
  const files = [...picker.files];
  picker.value = "";
  const read = async (file) => ({ name: file.name, bytes: await file.arrayBuffer() });
  changePhotos(async () => [...photos, ...(await Promise.all(files.map(read)))]);
}

function restore(kept) {
  for (const field of fields) {
    const value = kept.entries[field.name];
    if (["radio", "checkbox"].includes(field.type)) field.checked = field.value === value;
    else field.value = value ?? field.value;
  }
  part("when").textContent = new Date(kept.at).toLocaleString("en-US", { dateStyle: "full", timeStyle: "short" });
  part("restored").hidden = false;
  say(whereKept());
  photoWork = draft.readPhotos().then((found) => {
    photos = found;
    showPhotos();
  });
}

function showProblems({ summary = "", errors = {} }) {
  part("summary").innerHTML = summary; // The server's own template, which escapes what was typed.
  for (const old of form.querySelectorAll(".invalid-feedback:not([data-too-large])")) old.remove();
  for (const field of fields) field.ariaInvalid = field.name in errors ? "true" : null;
  for (const [name, messages] of Object.entries(errors)) {
    const note = { className: "invalid-feedback fw-bold", textContent: messages.join(" ") };
    form.querySelector(`#div_id_${name}`)?.append(Object.assign(document.createElement("p"), note));
  }
  document.querySelector("#problems")?.focus();
}

function mustSignIn(why) {
  part("sign-in").hidden = false;
  return new NotSent(`Not sent: ${why} Sign in again, come back, and save.`);
}

async function ask(url, { bytes = 0, ...options } = {}) {
  const signal = AbortSignal.timeout(Math.round(ANSWER_MS + bytes * MS_PER_BYTE));
  const headers = { Accept: "application/json" };
  const response = await fetch(url, { headers, redirect: "manual", signal, ...options });
  if (response.type === "opaqueredirect") throw mustSignIn("you have been signed out.");
  if (response.status === 403) throw mustSignIn("this account may not save a screening.");
  if (response.status === 413) throw new NotSent("Not sent: the photos are too large. Remove some, and save again.");
  if (!response.ok) throw new NotSent("The portal could not take it just now. Save again in a minute.");
  return response.json();
}

async function send() {
  const { user, token } = await ask(form.dataset.session);
  if (user !== form.dataset.user) throw mustSignIn("someone else is now signed in on this device.");
  const body = new FormData(form);
  body.set("csrfmiddlewaretoken", token);
  body.delete("photos");
  for (const { name, bytes } of photos) body.append("photos", new Blob([bytes]), name);
  const bytes = photos.reduce((sum, photo) => sum + photo.bytes.byteLength, 0);
  return ask(location.href, { method: "POST", body, bytes });
}

// The worker answers from this copy when the page is reloaded with no signal.
async function copyPage() {
  const files = [...document.querySelectorAll("script[src], link[rel=stylesheet]")].map((tag) => tag.src ?? tag.href);
  await navigator.serviceWorker.register(form.dataset.worker);
  await (await caches.open(pageCopy)).addAll([location.href, import.meta.resolve("./drafts.js"), ...files]);
  await navigator.serviceWorker.ready;
  if (!part("status").textContent) say("This form now works without a signal.");
}

function hold(busy) {
  button.disabled = part("entries").inert = busy;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  hold(true);
  await photoWork;
  keep();
  showProblems({});
  part("sign-in").hidden = true;
  say("Sending…");
  try {
    const answer = await send();
    if (answer.saved) {
      await Promise.allSettled([draft.clear(), window.caches?.delete(pageCopy)]);
      return location.replace(answer.saved);
    }
    form.elements.key.value = answer.key;
    keep();
    showProblems(answer);
  } catch (error) {
    const why = error instanceof NotSent ? error.message : "No connection. Save again when you have a signal.";
    say(`${why} ${whereKept()}`, true);
  }
  hold(false);
});

form.addEventListener("input", ({ target }) => {
  if (target === picker) return;
  warnOfRain();
  keep();
});
// On a phone, the keypad's Enter would otherwise send a form that is half done.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input[type=text]")) return;
  event.preventDefault();
  event.target.blur();
});
picker.addEventListener("change", takePhotos);
part("discard").addEventListener("click", async () => {
  if (!confirm("Discard these entries and photos?")) return;
  await photoWork;
  await draft.clear();
  location.reload();
});

const kept = draft.read();
if (kept) restore(kept);
warnOfRain();
copyPage().catch(() => {}); // Without a copy, the entries still return with the signal.
