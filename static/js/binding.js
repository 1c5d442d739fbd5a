// Moves on when a PDF has been made. Without it the page reloads itself.

const link = document.querySelector("[data-ask-every]");

async function ask() {
  const asking = new AbortController();
  try {
    const response = await fetch(link.href, { signal: asking.signal });
    asking.abort(); // The answer may be the whole PDF, and only its status is wanted.
    if (response.status !== 202) return location.replace(link.href);
  } catch {
    // The server may be restarting. The next try will tell.
  }
  setTimeout(ask, link.dataset.askEvery * 1000);
}

setTimeout(ask, 1000);
