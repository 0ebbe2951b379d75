// Shows the archive that gbx view serves. Its text only ever reaches the page as textContent.

const CATEGORIES = ["#2f6db0", "#e07b28", "#3a9a5c", "#c8443c", "#8a63b8", "#8c6248", "#d46fb0", "#a5a326", "#22a5b5", "#5b6470"];
const RAMP = ["#fde725", "#8fd744", "#35b779", "#21908d", "#31688e", "#443a83", "#440154"];
const NO_VALUE = "#bbbbbb";
const LEGEND_ROWS = 10;
// In a notebook, Python's show() puts the archive in the page: { archive: base64, colour: attribute }.
const EMBEDDED = window.gbxEmbedded;
const ARCHIVE = EMBEDDED ? "embedded" : new URL("archive.pmtiles", location.href).href;

const byId = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function swatch(colour) {
  const made = element("span", { className: "swatch" });
  made.style.background = colour;
  return made;
}

/** Neither import() nor a worker takes an integrity hash, so the code is fetched with one first. */
async function verifiedUrl(link) {
  const response = await fetch(link.href, { integrity: link.integrity });
  return URL.createObjectURL(new Blob([await response.text()], { type: "text/javascript" }));
}

function openArchive() {
  if (!EMBEDDED) return new pmtiles.PMTiles(ARCHIVE);
  const bytes = Uint8Array.from(atob(EMBEDDED.archive), (letter) => letter.charCodeAt(0));
  return new pmtiles.PMTiles(new pmtiles.FileSource(new File([bytes], ARCHIVE)));
}

async function loadMapLibre() {
  try {
    const [main, worker] = await Promise.all(["maplibre", "maplibre-worker"].map(byId).map(verifiedUrl));
    const maplibre = await import(main);
    maplibre.setWorkerUrl(worker);
    return maplibre;
  } catch (cause) {
    throw new Error("The map libraries did not load. Without the internet, use gbx view --libs.", { cause });
  }
}

/** Returns the style layers of one layer of the archive, each with the property that colours it. */
function styleLayers(name, index, topZoom) {
  const colour = CATEGORIES[index % CATEGORIES.length];
  const byZoom = (low, high) => ["interpolate", ["linear"], ["zoom"], topZoom - 6, low, topZoom + 1, high];
  const layer = (part, type, geometry, paint) => ({
    id: `${part} ${index}`,
    type,
    source: "archive",
    "source-layer": name,
    filter: ["==", ["geometry-type"], geometry],
    paint: { [`${type}-color`]: colour, ...paint },
    metadata: { colour },
  });
  return [
    layer("areas", "fill", "Polygon", { "fill-opacity": 0.6, "fill-antialias": false }),
    layer("outlines", "line", "Polygon", { "line-width": byZoom(0.3, 0.9) }),
    layer("lines", "line", "LineString", { "line-width": byZoom(0.7, 1.8) }),
    layer("points", "circle", "Point", { "circle-radius": byZoom(2, 3.5), "circle-opacity": 0.8 }),
  ];
}

function style(header, layers) {
  const vector = header.tileType === pmtiles.TileType.Mvt;
  const source = {
    type: vector ? "vector" : "raster",
    tiles: [`pmtiles://${ARCHIVE}/{z}/{x}/{y}`],
    minzoom: header.minZoom,
    maxzoom: header.maxZoom,
    ...(vector ? {} : { tileSize: 256 }),
  };
  const drawn = vector
    ? layers.flatMap((layer, index) => styleLayers(layer.id, index, header.maxZoom))
    : [{ id: "image", type: "raster", source: "archive" }];
  const paper = { id: "paper", type: "background", paint: { "background-color": "#f7f6f2" } };
  return { version: 8, sources: { archive: source }, layers: [paper, ...drawn] };
}

const dataLayers = (map) => map.getStyle().layers.filter((layer) => layer["source-layer"] !== undefined);

/** Returns a colour expression and its legend: quantiles for numbers, categories for the rest. */
function colouring(attribute, values) {
  const value = ["get", attribute];
  if (values.every((one) => typeof one === "number")) {
    const sorted = Float64Array.from(values.filter(Number.isFinite)).sort();
    const breaks = [...new Set(RAMP.map((_, i) => sorted[Math.floor((i * sorted.length) / RAMP.length)]))];
    const shade = (i) => RAMP[Math.round((i * (RAMP.length - 1)) / Math.max(1, breaks.length - 1))];
    const steps = breaks.flatMap((least, i) => [least, shade(i)]);
    return {
      colour: ["case", ["==", ["typeof", value], "number"], ["step", value, shade(0), ...steps], NO_VALUE],
      legend: breaks.map((least, i) => [shade(i), `from ${least.toLocaleString(undefined, { maximumSignificantDigits: 4 })}`]),
    };
  }
  const counts = new Map();
  values.forEach((one) => counts.set(String(one), (counts.get(String(one)) ?? 0) + 1));
  const commonest = [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a));
  const entries = commonest.map((text, i) => [CATEGORIES[i % CATEGORIES.length], text]);
  return {
    colour: ["match", ["to-string", value], ...entries.flatMap(([colour, text]) => [text, colour]), NO_VALUE],
    legend: entries.slice(0, LEGEND_ROWS),
  };
}

/** Colours by the values in the tiles on screen. */
function colourBy(map, layers, attribute) {
  const values = layers
    .flatMap((layer) => (attribute ? map.querySourceFeatures("archive", { sourceLayer: layer.id }) : []))
    .map((feature) => feature.properties[attribute])
    .filter((value) => value !== undefined && !Number.isNaN(value));
  const { colour, legend = [] } = values.length > 0 ? colouring(attribute, values) : {};
  for (const layer of dataLayers(map)) {
    map.setPaintProperty(layer.id, `${layer.type}-color`, colour ?? layer.metadata.colour);
  }
  byId("legend").replaceChildren(...legend.map(([shade, text]) => element("div", {}, swatch(shade), text)));
}

function addControls(map, layers) {
  layers.forEach((layer, index) => {
    const toggle = element("input", { type: "checkbox", checked: true });
    toggle.onchange = () =>
      dataLayers(map)
        .filter((drawn) => drawn["source-layer"] === layer.id)
        .forEach((drawn) => map.setLayoutProperty(drawn.id, "visibility", toggle.checked ? "visible" : "none"));
    byId("layers").append(element("label", {}, toggle, swatch(CATEGORIES[index % CATEGORIES.length]), layer.id));
  });
  const attributes = [...new Set(layers.flatMap((layer) => Object.keys(layer.fields ?? {})))];
  const choice = byId("attribute");
  choice.append(new Option("layer", ""), ...attributes.map((name) => new Option(name, name)));
  choice.onchange = () => colourBy(map, layers, choice.value);
  map.on("moveend", () => choice.value && map.once("idle", choice.onchange));
  if (EMBEDDED?.colour) {
    choice.value = EMBEDDED.colour;
    choice.onchange();
  }
  byId("colouring").hidden = attributes.length === 0;
}

function propertyTable(feature) {
  const rows = Object.entries(feature.properties).map(([key, value]) =>
    element("tr", {}, element("th", {}, key), element("td", {}, String(value))),
  );
  const title = feature.sourceLayer + (feature.id === undefined ? "" : ` ${feature.id}`);
  return element("table", {}, element("caption", {}, title), ...rows);
}

function showProperties(maplibre, map, { point: { x, y }, lngLat }) {
  const exact = map.queryRenderedFeatures([x, y]);
  const [feature] = exact.length > 0 ? exact : map.queryRenderedFeatures([[x - 4, y - 4], [x + 4, y + 4]]);
  if (feature) {
    const content = element("div", { className: "properties" }, propertyTable(feature));
    new maplibre.Popup({ maxWidth: "360px" }).setLngLat(lngLat).setDOMContent(content).addTo(map);
  }
}

async function start() {
  const maplibre = await loadMapLibre();
  const archive = openArchive();
  const protocol = new pmtiles.Protocol();
  protocol.add(archive);
  maplibre.addProtocol("pmtiles", protocol.tile);
  const [header, metadata] = await Promise.all([archive.getHeader(), archive.getMetadata()]);
  const layers = metadata.vector_layers ?? [];
  document.title = byId("name").textContent = metadata.name ?? "PMTiles archive";
  byId("attribution").textContent = metadata.attribution ?? "";

  const map = new maplibre.Map({
    container: "map",
    style: style(header, layers),
    hash: !EMBEDDED,
    attributionControl: false,
    minZoom: header.minZoom,
    ...(location.hash ? {} : { bounds: [header.minLon, header.minLat, header.maxLon, header.maxLat] }),
    fitBoundsOptions: { padding: 30, maxZoom: header.maxZoom + 1 },
  });
  window.gbxMap = map; // For the browser's console.
  map.addControl(new maplibre.NavigationControl()).addControl(new maplibre.ScaleControl());
  const showZoom = () => {
    byId("zoom").textContent = `Zoom ${map.getZoom().toFixed(1)}; tiles from ${header.minZoom} to ${header.maxZoom}`;
  };
  showZoom();
  map.on("zoom", showZoom);
  map.on("error", ({ error }) => (byId("problem").textContent = error.message));
  map.on("click", (event) => showProperties(maplibre, map, event));
  map.once("load", () => addControls(map, layers));
}

start().catch((error) => (byId("problem").textContent = error.message));
