// Draws the records of the page's list. Those that would overlap share one marker and its popup.

import { CENTER, STREET_ZOOM, TOWN_ZOOM, browsingMap, element, isDetailed } from "./base_map.js";

const { marks, labels, sought } = JSON.parse(document.querySelector("#drawing").textContent);
const SIZE = 30;
const NAMED = 5;

// On a phone, filters that are not in use would push the map off the screen.
if (matchMedia("(max-width: 767px)").matches) document.querySelector(".map-filters [data-unused]")?.removeAttribute("open");

const sheet = document.querySelector("#map");
sheet.hidden = false;
const map = browsingMap(sheet.querySelector(".place-map"));
const markers = L.layerGroup().addTo(map);
const markerOf = new Map();

const shape = (level, ...words) => element("span", { className: `map-mark ${level}`, ariaHidden: "true" }, ...words);
const line = (...children) => element("p", {}, ...children);

// The marks come with the most pressing first, so each group is led by its gravest.
function groups() {
  const cells = new Map();
  const around = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y]));
  for (const mark of marks) {
    const pixel = map.project(mark.point);
    const { x, y } = pixel.divideBy(SIZE).floor();
    const overlaps = (group) => group && Math.max(Math.abs(group.pixel.x - pixel.x), Math.abs(group.pixel.y - pixel.y)) < SIZE;
    const near = around.map(([east, south]) => cells.get(`${x + east},${y + south}`)).find(overlaps);
    if (near) near.members.push(mark);
    else cells.set(`${x},${y}`, { pixel, members: [mark] });
  }
  return [...cells.values()].map(({ members }) => members);
}

function entry(mark) {
  return element(
    "li",
    {},
    line(element("a", { href: mark.url, className: "fw-bold" }, mark.name), " ", mark.status === mark.label ? "" : element("span", { className: "tag" }, mark.status)),
    line([...new Set([mark.title, mark.address])].filter(Boolean).join(" · ")),
    line(shape(mark.level), " ", element("strong", {}, mark.label)),
    ...mark.details.map((detail) => line(detail)),
    mark.borrowed ? element("p", { className: "quiet small" }, "This location is approximate.") : "",
  );
}

function popup(members, first) {
  const ordered = first ? [first, ...members.filter((mark) => mark !== first)] : members;
  const content = element("div", { className: "map-popup" }, element("ul", { className: "rows tight mb-0" }, ...ordered.map(entry)));
  const bounds = L.latLngBounds(members.map(({ point }) => point));
  if (map.getZoom() < map.getMaxZoom() && !bounds.getNorthWest().equals(bounds.getSouthEast())) {
    const onclick = () => map.closePopup().fitBounds(bounds.pad(0.3)).getContainer().focus();
    content.prepend(element("button", { type: "button", className: "btn btn-link btn-sm", onclick }, `Zoom in on these ${members.length}`));
  }
  return content;
}

function nameOf(members) {
  const names = members.slice(0, NAMED).map(({ name, level }) => `${name}: ${labels[level].toLowerCase()}`);
  if (members.length > NAMED) names.push("and more");
  return (members.length > 1 ? `${members.length} records. ` : "") + names.join("; ");
}

function open(marker, first) {
  const options = { maxHeight: 240, maxWidth: Math.min(320, map.getSize().x - 90), offset: [0, -6] };
  const content = popup(marker.members, first);
  map.openPopup(content, marker.getLatLng(), options);
  content.querySelector("a").focus({ preventScroll: true });
  content.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    map.closePopup();
    marker.getElement()?.focus();
  });
}

function draw() {
  markers.clearLayers();
  for (const members of groups()) {
    const [{ level, letter, point }] = members;
    const html = shape(level, members.length > 1 ? String(members.length) : letter);
    const icon = L.divIcon({ html, className: "map-pin", iconSize: [SIZE, SIZE] });
    const marker = Object.assign(L.marker(point, { icon, title: nameOf(members) }), { members }).addTo(markers);
    marker.getElement().ariaLabel = marker.options.title;
    marker.on("click", () => open(marker));
    marker.on("keydown", ({ originalEvent: event }) => {
      if (!["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      open(marker);
    });
    for (const mark of members) markerOf.set(mark, marker);
  }
}

function show(mark) {
  map.setView(mark.point, isDetailed ? STREET_ZOOM : TOWN_ZOOM + 2, { animate: false });
  open(markerOf.get(mark), mark);
}

const everything = { maxZoom: isDetailed ? STREET_ZOOM : TOWN_ZOOM + 2, padding: [SIZE, SIZE] };
if (marks.length) map.fitBounds(marks.map(({ point }) => point), everything);
else map.setView(CENTER, TOWN_ZOOM);
map.on("zoomend", draw);
draw();

const named = marks.find(({ number }) => number.toLowerCase() === sought.trim().toLowerCase());
if (named) show(named);

document.querySelector("#list").addEventListener("click", (event) => {
  const name = event.target.closest("[data-show]")?.dataset.show;
  const mark = marks.find((each) => each.name === name);
  if (!mark) return;
  event.preventDefault();
  sheet.scrollIntoView({ behavior: "instant" });
  show(mark);
});
