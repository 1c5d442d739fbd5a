// Adds "Use my location" and a map to each field for a point. The field itself holds the answer.

import { CENTER, STREET_ZOOM, TOWN_ZOOM, baseMap, centerName, isDetailed, tiles } from "./base_map.js";

const template = document.querySelector("#place-picker");
const [FEET_PER_METER, FEET_PER_MILE] = [3.28084, 5280];
const ROUGH_METERS = 100;
const DIRECTIONS = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];
// Degrees, minutes and seconds are left for the server to read.
const DECIMAL_PAIR = /^\s*(-?\d{1,2}(?:\.\d+)?)\s*[,;\s]\s*(-?\d{1,3}(?:\.\d+)?)\s*$/;

function length(meters) {
  const feet = meters * FEET_PER_METER;
  return feet < 1000 ? `${Math.max(10, Math.round(feet / 10) * 10)} feet` : `${(feet / FEET_PER_MILE).toFixed(1)} miles`;
}

function fromCenter(point) {
  const east = (point.lng - CENTER.lng) * Math.cos((CENTER.lat * Math.PI) / 180);
  const eighths = Math.round(Math.atan2(east, point.lat - CENTER.lat) / (Math.PI / 4));
  const landmark = centerName[0].toLowerCase() + centerName.slice(1);
  return `about ${length(point.distanceTo(CENTER))} ${DIRECTIONS.at(eighths)} of the ${landmark}`;
}

class Picker {
  constructor(input) {
    this.input = input;
    this.root = template.content.firstElementChild.cloneNode(true);
    input.before(this.root);
    // A form that wants to know of a rough pin has a field for it.
    this.rough = input.form.elements[`${input.name}_is_rough`] ?? { value: "" };
    this.pin = L.marker(CENTER, { draggable: true, keyboard: false, alt: "The pin" });
    this.pin.on("dragend", () => this.drop(this.pin.getLatLng()));
    this.part("[data-locate]").hidden = !navigator.geolocation;
    this.part("[data-locate]").addEventListener("click", () => this.locate());
    this.part("[data-unfold]").addEventListener("click", () => this.unfold().getContainer().focus());
    this.part("[data-clear]").addEventListener("click", () => {
      this.choose(null);
      input.focus();
    });
    input.addEventListener("input", ({ isTrusted }) => isTrusted && (this.rough.value = ""));
    input.addEventListener("change", () => this.show());
    // Going back to a page may bring an old point back into the field.
    addEventListener("pageshow", () => this.show());
    if (tiles) this.unfold();
    this.show();
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  say(words) {
    this.part(".place-status").textContent = words;
  }

  get point() {
    const pair = DECIMAL_PAIR.exec(this.input.value);
    return pair && L.latLng(Number(pair[1]), Number(pair[2]));
  }

  // A grid is of little help in finding a place, so it waits until it is asked for.
  unfold() {
    this.part("[data-sheet]").hidden = false;
    this.part("[data-unfold]").hidden = true;
    const withoutStreets = () => (this.part("[data-no-streets]").hidden = false);
    const map = (this.map = baseMap(this.part(".place-map"), { withoutStreets }));
    map.setView(this.point ?? CENTER, this.point && isDetailed ? STREET_ZOOM : TOWN_ZOOM);
    map.on("click", ({ latlng }) => this.drop(latlng));
    map.on("keypress", ({ originalEvent: { key, target } }) => {
      if (key === "Enter" && target === map.getContainer()) this.drop(map.getCenter());
    });
    this.show();
    return map;
  }

  drop(point) {
    const guided = this.part("[data-no-streets]").hidden || this.map.parcels.areLegible;
    this.choose(point, { rough: !guided });
  }

  choose(point, { rough = false } = {}) {
    this.rough.value = rough ? "true" : "";
    this.input.value = point ? `${point.lat.toFixed(6)}, ${point.wrap().lng.toFixed(6)}` : "";
    for (const type of ["input", "change"]) this.input.dispatchEvent(new Event(type, { bubbles: true }));
  }

  show() {
    const { point, map, pin } = this;
    this.part("[data-clear]").hidden = !point;
    const advice = this.rough.value === "true" ? " That is rough, so give an address or a landmark too." : "";
    this.say(point ? `The pin is ${fromCenter(point)}.${advice}` : "");
    if (!point) pin.remove();
    if (!point || !map) return;
    pin.setLatLng(point).addTo(map);
    if (!map.getBounds().contains(point)) map.panTo(point);
  }

  locate() {
    this.say("Finding your location…");
    const found = ({ coords }) => {
      this.choose(L.latLng(coords.latitude, coords.longitude));
      if (isDetailed) this.map?.setView(this.point, STREET_ZOOM);
      const advice = coords.accuracy > ROUGH_METERS ? " That is rough, so describe the place too." : "";
      this.say(`Found your location, to within ${length(coords.accuracy)}.${advice}`);
    };
    const failed = ({ code, PERMISSION_DENIED }) => {
      const why = code === PERMISSION_DENIED ? "Your browser did not allow this page to see your location." : "Your location could not be found.";
      this.say(`${why} ${tiles ? "Drop a pin, or type the place" : "Type an address or a landmark"} instead.`);
    };
    navigator.geolocation.getCurrentPosition(found, failed, { enableHighAccuracy: true, timeout: 15000 });
  }
}

function addPickers(root) {
  for (const input of root.querySelectorAll("input[data-place]")) new Picker(input);
}

addPickers(document);
document.addEventListener("redrawn", ({ target }) => addPickers(target));
