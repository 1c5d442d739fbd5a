// Keeps an import's progress up to date. Without it the page reloads itself.

const panel = document.querySelector("[data-progress]");
const bar = panel.querySelector("progress");

async function ask() {
  try {
    const response = await fetch(panel.dataset.progress);
    const standing = response.redirected ? {} : await response.json();
    if (!standing.at_work) return location.reload();
    document.querySelector("#standing").textContent = standing.text;
    if (standing.total > standing.done) Object.assign(bar, { max: standing.total, value: standing.done });
    else bar.removeAttribute("value");
  } catch {
    // The server may be restarting. The next try will tell.
  }
  setTimeout(ask, 1000);
}

setTimeout(ask, 500);
