// The small map on a parcel's page.

import { CHOSEN, STREET_ZOOM, asDot, browsingMap } from "./base_map.js";

const container = document.querySelector("#parcel-map");
container.hidden = false;
const map = browsingMap(container);
// A retired parcel is not among the outlines, so this one is drawn over them, in a pane of its own.
map.createPane("parcel").style.zIndex = 450; // Under the labels.
const renderer = L.svg({ pane: "parcel" });
const options = { style: CHOSEN, pointToLayer: asDot, interactive: false, renderer };
const parcel = L.geoJSON(JSON.parse(document.querySelector("#drawing").textContent), options);
map.fitBounds(parcel.getBounds(), { maxZoom: STREET_ZOOM, padding: [20, 20] });
parcel.addTo(map);
