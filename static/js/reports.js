// Sends a report without leaving its form, so that a dropped connection loses nothing.
// The form works without this.

const sheet = document.querySelector("[data-report]");
const [ANSWER_MS, MS_PER_BYTE] = [30_000, 1 / 20];
const KEPT = "What you entered is still here, so leave this page open.";

class NotSent extends Error {}

function say(words, failed = false) {
  const status = sheet.querySelector("[data-status]");
  status.textContent = words;
  status.className = failed ? "panel caution" : "";
}

async function send(form) {
  const body = new FormData(form);
  const bytes = body.getAll("photos").reduce((sum, photo) => sum + photo.size, 0);
  const signal = AbortSignal.timeout(Math.round(ANSWER_MS + bytes * MS_PER_BYTE));
  const response = await fetch(location.href, { method: "POST", body, signal });
  // The form leaves the history, so that Back cannot lend its answers to the next report.
  if (response.redirected) return location.replace(response.url);
  if (response.status === 413) throw new NotSent("Not sent: the photos are too large. Choose fewer, and send it again.");
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const again = page.querySelector("[data-report]");
  if (!again) throw new NotSent("Not sent: the portal could not take it just now. Try again in a minute, or call.");
  sheet.replaceChildren(...again.childNodes);
  sheet.dispatchEvent(new Event("redrawn", { bubbles: true }));
  sheet.querySelector("#problems")?.focus();
}

sheet.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = event.target.querySelector(".actions button");
  button.disabled = true;
  say("Sending…");
  try {
    await send(event.target);
  } catch (error) {
    const why = error instanceof NotSent ? error.message : "No connection. Send it again when you have a signal.";
    say(`${why} ${KEPT}`, true);
    button.disabled = false;
    button.focus();
  }
});
