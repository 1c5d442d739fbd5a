// What every map is drawn on: the tile server's streets if there is one, and the parcels' outlines.

import "../leaflet/leaflet.js";

const settings = document.querySelector("[data-map-settings]").dataset;
export const { tiles, centerName, outlines } = settings;
export const CENTER = L.latLng(settings.center.split(",").map(Number));
// Whether zooming in shows anything more than a grid.
export const isDetailed = Boolean(tiles || outlines);
export const [TOWN_ZOOM, STREET_ZOOM] = [outlines && !tiles ? 14 : 12, 17];
const [OUTLINE_ZOOM, LEGIBLE_ZOOM, CLOSEST_ZOOM] = [13, 16, 19];
const LABEL = L.point(58, 36);
const PLAIN = { color: "#8d9297", weight: 1, fillColor: "#e3ebdd", fillOpacity: tiles ? 0.1 : 1 };
export const CHOSEN = { color: "#005ea2", weight: 3, fillColor: "#73b3e7", fillOpacity: 0.55 };

const Grid = L.GridLayer.extend({ createTile: () => L.DomUtil.create("div", "place-square") });

// Leaflet takes a string for HTML, so every user's word reaches it through this.
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const asDot = (_, point) => L.circleMarker(point, { radius: 6 });

class Parcels {
  chosen = new Set();

  constructor(map, onPick, fromZoom) {
    Object.assign(this, { map, fromZoom });
    if (!outlines) return;
    const style = ({ properties }) => (this.chosen.has(properties.number) ? CHOSEN : PLAIN);
    this.shapes = L.geoJSON(null, { style, pointToLayer: asDot, interactive: Boolean(onPick) }).addTo(map);
    if (onPick) this.shapes.on("click", ({ propagatedFrom, latlng }) => onPick(propagatedFrom.feature, latlng));
    this.labels = L.layerGroup().addTo(map);
    this.note = element("div", { className: "place-note" });
    Object.assign(L.control({ position: "topright" }), { onAdd: () => this.note }).addTo(map);
    map.on("moveend", () => this.load());
  }

  get areLegible() {
    return this.map.getZoom() >= LEGIBLE_ZOOM && this.shapes?.getLayers().length > 0;
  }

  async load() {
    this.request?.abort();
    if (this.map.getZoom() < this.fromZoom) return this.draw({ features: [] }, "Zoom in to see parcels");
    const { signal } = (this.request = new AbortController());
    try {
      const response = await fetch(`${outlines}?bbox=${this.map.getBounds().toBBoxString()}`, { signal });
      const found = await response.json();
      this.draw(found, found.crowded ? "Zoom in to see every parcel" : "");
    } catch {
      if (!signal.aborted) this.note.textContent = "The parcels could not be loaded";
    }
  }

  draw({ features = [] }, note) {
    this.note.textContent = note;
    this.shapes.clearLayers().addData(features);
    this.labels.clearLayers();
    this.shapes.eachLayer((shape) => this.label(shape));
    this.choose(this.chosen);
  }

  // A parcel is labeled once it is large enough on the screen to hold the words.
  label(shape) {
    const { address, number, point } = shape.feature.properties;
    const [at, box] = [L.latLng(point[1], point[0]), shape.getBounds?.()];
    const size = box && this.map.project(box.getSouthEast()).subtract(this.map.project(box.getNorthWest()));
    const fits = size ? size.x >= LABEL.x && size.y >= LABEL.y : this.map.getZoom() > STREET_ZOOM;
    if (!fits || !this.map.getBounds().contains(at)) return;
    const html = element("span", { ariaHidden: "true" }, address || number);
    const icon = L.divIcon({ html, className: "parcel-label", iconSize: LABEL });
    this.labels.addLayer(L.marker(at, { icon, interactive: false, keyboard: false, pane: "shadowPane" }));
  }

  choose(numbers) {
    this.chosen = new Set(numbers);
    this.shapes?.resetStyle().eachLayer((shape) => this.chosen.has(shape.feature.properties.number) && shape.bringToFront());
  }

  at(point) {
    const pixel = this.map.latLngToLayerPoint(point);
    return this.shapes.getLayers().find((shape) => shape._containsPoint(pixel))?.feature;
  }
}

function drawBare(map) {
  if (outlines) return;
  new Grid({ tileSize: 64, zIndex: 0 }).addTo(map);
  L.circleMarker(CENTER, { radius: 4, color: "#14385c", interactive: false })
    .bindTooltip(element("span", {}, centerName), { permanent: true, direction: "bottom", opacity: 1 })
    .addTo(map);
}

function drawStreets(map, otherwise) {
  // Tile servers ask who is calling. They are told the portal's address, but not the page's.
  const attribution = element("span", {}, settings.attribution).innerHTML;
  const streets = L.tileLayer(tiles, { attribution, maxZoom: CLOSEST_ZOOM, referrerPolicy: "strict-origin" }).addTo(map);
  let arrived = false;
  streets.once("tileload", () => (arrived = true));
  streets.once("load", () => arrived || otherwise());
}

// The caller sets the view. `withoutStreets` is called if there are no tiles, or none arrives.
export function baseMap(container, { onPick, withoutStreets } = {}) {
  const map = L.map(container, { scrollWheelZoom: false, maxZoom: CLOSEST_ZOOM, minZoom: 8, preferCanvas: true });
  map.attributionControl.setPrefix(false);
  L.control.scale({ metric: false }).addTo(map);
  map.parcels = new Parcels(map, onPick, tiles ? LEGIBLE_ZOOM - 1 : OUTLINE_ZOOM);
  // The map measures itself, and may have begun inside something that was folded.
  new ResizeObserver(() => map.invalidateSize()).observe(container);
  const bare = () => {
    map.parcels.fromZoom = OUTLINE_ZOOM;
    drawBare(map);
    withoutStreets?.();
  };
  if (tiles) drawStreets(map, () => (bare(), map.fire("moveend")));
  else bare();
  return map;
}

// A map on which a tap names the parcel, with a link if the container gives the page of parcel 0.
export function browsingMap(container) {
  const onPick = ({ id, properties: { number, address } }, at) => {
    const href = container.dataset.parcelPage?.replace("/0/", `/${id}/`);
    const name = element(href ? "a" : "strong", href ? { href } : {}, `Parcel ${number}`);
    map.openPopup(element("div", { className: "map-popup" }, element("p", {}, name), element("p", {}, address)), at);
  };
  const map = baseMap(container, { onPick });
  return map;
}
