// Fills a field of parcel numbers from a search or a map. The field itself holds the answer, and
// the server draws both lists, just as it does when there is no script.

import { CENTER, STREET_ZOOM, TOWN_ZOOM, baseMap } from "./base_map.js";

const PAUSE_MS = 250;
// Servers refuse a much longer address.
const LONGEST_QUERY = 3000;

const pointOf = ({ dataset: { point } }) => point && point.split(",").map(Number);

function afterTyping(field, react) {
  let timer;
  field.addEventListener("input", ({ isTrusted }) => {
    clearTimeout(timer);
    if (isTrusted) timer = setTimeout(react, PAUSE_MS);
  });
}

class ParcelPicker {
  requests = {};

  constructor(root) {
    this.root = root;
    this.field = document.getElementById(root.dataset.field);
    this.address = document.getElementById(root.dataset.addressField);
    this.search = this.part("[type=search]");
    afterTyping(this.search, () => this.suggest());
    root.addEventListener("click", (event) => this.pressed(event));
    root.addEventListener("keydown", (event) => this.keyed(event));
    const fold = root.closest("details");
    if (!fold) return this.begin();
    fold.hidden = false;
    fold.addEventListener("toggle", () => this.begin(), { once: true });
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  say(words) {
    this.part("[role=status]").textContent = words;
  }

  get rows() {
    return [...this.root.querySelectorAll("[data-number]")];
  }

  get numbers() {
    return this.rows.map(({ dataset }) => dataset.number);
  }

  async begin() {
    afterTyping(this.field, () => this.list());
    if (this.field.value) await this.list();
    if (!this.part("[data-sheet]")) return;
    this.part("[data-sheet]").hidden = false;
    const map = (this.map = baseMap(this.part(".place-map"), { onPick: (parcel) => this.toggle(parcel) }));
    const points = this.rows.map(pointOf).filter(Boolean);
    if (points.length) map.fitBounds(points, { maxZoom: STREET_ZOOM, padding: [30, 30] });
    else map.setView(CENTER, Math.max(TOWN_ZOOM, map.parcels.fromZoom));
    map.parcels.choose(this.numbers);
    map.on("keypress", ({ originalEvent: { key, target } }) => {
      const parcel = key === "Enter" && target === map.getContainer() && map.parcels.at(map.getCenter());
      if (parcel) this.toggle(parcel);
    });
  }

  // Only the latest request for a list is drawn.
  async redraw(selector, query) {
    this.requests[selector]?.abort();
    const { signal } = (this.requests[selector] = new AbortController());
    try {
      const response = await fetch(`${this.root.dataset.lookup}?${new URLSearchParams(query)}`, { signal });
      if (!response.ok || response.redirected) throw new Error(response.statusText);
      this.part(selector).innerHTML = await response.text();
      // Only the first button of a form should answer to the Enter key in its fields.
      for (const button of this.part(selector).querySelectorAll("button")) button.type = "button";
    } catch {
      if (!signal.aborted) this.part(selector).textContent = "The parcels could not be looked up. You can still type the number.";
    }
  }

  async suggest() {
    await this.redraw("[data-suggestions]", { q: this.search.value });
    this.say((this.part("[data-summary]") ?? this.part("[data-suggestions]")).textContent.trim());
  }

  async list() {
    const { value } = this.field;
    await this.redraw("[data-chosen]", { chosen: value.length > LONGEST_QUERY ? "" : value });
    this.map?.parcels.choose(this.numbers);
  }

  pressed(event) {
    const button = event.target.closest("button[name], [data-find]");
    if (!button) return;
    event.preventDefault();
    if (button.name === "pick") {
      if (pointOf(button)) this.map?.setView(pointOf(button), STREET_ZOOM);
      this.add(button.value, button.dataset.address);
      this.requests["[data-suggestions]"]?.abort();
      this.part("[data-suggestions]").replaceChildren();
      this.search.value = "";
    } else if (button.name === "drop") this.remove(button.value);
    else this.suggest();
    this.search.focus({ preventScroll: true });
  }

  keyed(event) {
    const stops = [this.search, ...this.root.querySelectorAll("[name=pick]")];
    const place = stops.indexOf(event.target);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (place === 0 && event.key === "Enter") this.suggest();
    else if (place >= 0 && step) stops[place + step]?.focus();
    else return;
    event.preventDefault();
  }

  toggle({ properties: { number, address } }) {
    if (this.numbers.includes(number)) this.remove(number);
    else this.add(number, address);
  }

  async add(number, address) {
    const before = this.root.dataset.picks === "one" ? "" : this.field.value.replace(/[\s,]+$/, "");
    if (this.address && !this.address.value.trim()) this.address.value = this.filled = address;
    if (!this.numbers.includes(number)) await this.write(before ? `${before}, ${number}` : number);
    const row = this.rows.find(({ dataset }) => dataset.number === number);
    this.say(`Parcel ${number} is chosen. ${row?.querySelector("[data-warning]")?.textContent ?? ""}`);
  }

  async remove(number) {
    await this.list(); // The field may have been typed in since the list was drawn.
    if (!this.numbers.includes(number)) return;
    const rest = this.numbers.filter((other) => other !== number);
    // The address of a parcel that was tapped by mistake goes with it.
    if (!rest.length && this.address && this.address.value === this.filled) this.address.value = "";
    await this.write(rest.join(", "));
    this.say(`Parcel ${number} is removed.`);
  }

  write(text) {
    this.field.value = text;
    for (const type of ["input", "change"]) this.field.dispatchEvent(new Event(type, { bubbles: true }));
    return this.list();
  }
}

for (const root of document.querySelectorAll(".parcel-picker")) new ParcelPicker(root);
