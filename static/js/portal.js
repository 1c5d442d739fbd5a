// Conveniences only: every page works without this file.

// Refuse an oversized file before it is sent, while the form still holds what was typed.
document.addEventListener("change", ({ target }) => {
  if (!target.matches("input[type=file][data-max-mb]")) return;
  const limit = Number(target.dataset.maxMb);
  const megabytes = [...target.files].reduce((sum, file) => sum + file.size, 0) / 2 ** 20;
  const notice = target.parentElement.querySelector("[data-too-large]");
  notice.textContent = "";
  if (megabytes > limit) {
    notice.textContent = `That is ${megabytes.toFixed(1)} MB, and the limit is ${limit} MB at a time. ` +
      "Split it, or save it at a lower resolution.";
    target.value = "";
  }
});

// A browser keeps earlier pages alive for Back, where the next person at the counter would find them.
document.addEventListener("submit", ({ target }) => {
  if (target.matches("[action$='/logout/']")) localStorage.setItem("signed-out-at", Date.now());
});
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && localStorage.getItem("signed-out-at") > performance.timeOrigin) {
    document.body.hidden = true;
    location.reload();
  }
});

for (const button of document.querySelectorAll("[data-print]")) {
  button.hidden = false;
  button.addEventListener("click", () => window.print());
}

for (const button of document.querySelectorAll("[data-check-all]")) {
  button.hidden = false;
  button.addEventListener("click", () => {
    for (const box of button.form.elements[button.dataset.checkAll]) box.checked = true;
  });
}

document.querySelector(".menu-button")?.addEventListener("click", ({ currentTarget: button }) => {
  button.setAttribute("aria-expanded", button.getAttribute("aria-expanded") === "false");
});

document.querySelector("#problems")?.focus();
