// Pans and zooms a picture with Leaflet. Its markers are drawn from the page's list of pins.
"use strict";

{
  const CLOSEST = 2; // four screen pixels to one of the picture's
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const rows = () => [...document.querySelectorAll("#pins > li")];
  const pinForm = () => document.getElementById("pin-form");
  let map, bounds, markers, drawn, newPin;

  const pointAt = (across, down) => L.latLng((bounds.getSouth() * down) / 100, (bounds.getEast() * across) / 100);
  const pointOf = ({ dataset }) => pointAt(dataset.across, dataset.down);
  const isWhole = () => map.getZoom() < map.getMinZoom() + 0.01;
  const viewKey = () => `view/${map.getContainer().id}`;

  function start(canvas, { medium, full, width, height, zoomIn, zoomOut }) {
    canvas.hidden = false;
    canvas.style.aspectRatio = width / height;
    bounds = L.latLngBounds([-height, 0], [0, Number(width)]);
    map = L.map(canvas, {
      crs: L.CRS.Simple,
      maxZoom: CLOSEST,
      zoomSnap: 0,
      maxBounds: bounds.pad(0.25),
      zoomControl: false,
      attributionControl: false,
      zoomAnimation: !still,
      inertia: !still,
    });
    L.control.zoom({ zoomInTitle: zoomIn, zoomOutTitle: zoomOut }).addTo(map);
    const image = L.imageOverlay(medium, bounds).addTo(map);
    markers = L.layerGroup().addTo(map);
    drawn = newPin = null;
    // The full picture may be megabytes, so it comes only once it would look sharper.
    let sharp = false;
    map.on("zoomend", () => {
      const wanted = Math.max(width, height) * 2 ** map.getZoom() > 1280;
      if (sharp || !wanted) return;
      sharp = true;
      Object.assign(new Image(), { src: full, onload: () => image.setUrl(full), onerror: () => (sharp = false) });
    });
    map.on("resize", () => {
      const wasWhole = isWhole();
      limitZoom();
      if (wasWhole) map.fitBounds(bounds, { animate: false });
    });
    map.on("click", ({ latlng }) => placeAt(latlng));
    limitZoom();
    const { center, zoom } = remembered() ?? {};
    if (center) map.setView(center, zoom, { animate: false });
    else map.fitBounds(bounds, { animate: false });
    map.on("moveend", remember);
  }

  function limitZoom() {
    const { x, y } = map.getSize();
    map.setMinZoom(Math.min(CLOSEST, Math.log2(Math.min(x / bounds.getEast(), y / -bounds.getSouth()))));
  }

  /** So that Back from a pin's page, and the form for a pin, open on the same spot. */
  function remember() {
    const view = isWhole() ? null : { center: map.getCenter(), zoom: map.getZoom() };
    try {
      sessionStorage.setItem(viewKey(), JSON.stringify(view));
    } catch {} // storage may be off, or full
  }

  function remembered() {
    try {
      return JSON.parse(sessionStorage.getItem(viewKey()));
    } catch {
      return null;
    }
  }

  function marker(point, className, parts, options) {
    const html = made("span", { ariaHidden: "true" });
    html.append(...parts);
    const icon = L.divIcon({ html, className: `pin ${className}`, iconSize: [44, 44] });
    return L.marker(point, { icon, keyboard: false, riseOnHover: true, ...options }); // the list is for keyboards
  }

  function drawPins() {
    const wanted = rows().map((row) => row.outerHTML).join() + Boolean(pinForm());
    if (wanted === drawn) return;
    drawn = wanted;
    markers.clearLayers();
    for (const row of rows()) {
      const parts = [".face", "b"].map((part) => row.querySelector(part).cloneNode(true));
      const className = `${"hidden" in row.dataset ? "secret" : ""} ${row.dataset.across > 85 ? "east" : row.dataset.across < 15 ? "west" : ""}`;
      const pin = marker(pointOf(row), className, parts, { interactive: !pinForm() });
      pin.on("click", () => document.querySelector(`#${row.id} .grow a`)?.click()).addTo(markers);
      pin.getElement().dataset.pin = row.id;
    }
  }

  function placeAt({ lat, lng }) {
    const fields = pinForm()?.elements;
    if (!fields) return;
    for (const [field, share] of [[fields.across, lng / bounds.getEast()], [fields.down, lat / bounds.getSouth()]]) {
      field.value = (100 * Math.min(1, Math.max(0, share))).toFixed(2);
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  function drawNewPin() {
    const fields = pinForm()?.elements;
    const [across, down] = [fields?.across, fields?.down].map((field) => parseFloat(field?.value.replace(",", ".")));
    newPin?.remove();
    if (!(across >= 0 && down >= 0)) return;
    newPin = marker(pointAt(across, down), "new", [], { draggable: true, zIndexOffset: 1000 }).addTo(map);
    newPin.on("dragend", ({ target }) => setTimeout(placeAt, 0, target.getLatLng()));
  }

  function setUp() {
    const canvas = document.querySelector(".map-canvas");
    if (map && map.getContainer() !== canvas) map = void map.remove();
    if (!canvas || !window.L) return;
    if (!map) start(canvas, canvas.parentElement.dataset);
    map.invalidateSize();
    drawPins();
    drawNewPin();
  }

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-fits-map]")) map.fitBounds(bounds, { animate: !still });
    const row = target.closest("[data-finds-pin]")?.closest("li");
    if (!row) return;
    map.setView(pointOf(row), Math.max(map.getZoom(), map.getMinZoom() + 1), { animate: !still });
    map.getContainer().scrollIntoView({ block: "nearest" });
    for (const pin of document.querySelectorAll("[data-pin]")) pin.classList.toggle("found", pin.dataset.pin === row.id);
  });
  document.addEventListener("input", ({ target }) => map && target.form === pinForm() && drawNewPin());
  document.addEventListener("htmx:finally:swap", setUp);
  addEventListener("load", setUp); // a draft may have been put back into the form
  setUp();
}
