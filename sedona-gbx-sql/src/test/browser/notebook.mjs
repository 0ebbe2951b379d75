// Opens a page that holds the output of Python's show(), and prints, as JSON, what is on the map.
// Nothing leaves the browser: the page and the CDN's libraries are answered from files.
// usage: node notebook.mjs PAGE SCREENSHOT
import { launch } from "./chromium.mjs";

const NOTEBOOK = "http://localhost/notebook";
const [file, screenshot] = process.argv.slice(2);
const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 900, height: 524 } });
  page.setDefaultTimeout(90_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.route(/^http/, (route) => {
    const url = route.request().url();
    const library = url.match(/^https:\/\/unpkg\.com\/([\w-]+)@[\d.]+(\/.*)/);
    const path = library ? `node_modules/${library[1]}${library[2]}` : url === NOTEBOOK && file;
    if (path) return route.fulfill({ path, headers: { "Access-Control-Allow-Origin": "*" } });
    errors.push(`asked for ${url}`);
    return route.abort();
  });
  await page.goto(NOTEBOOK);
  const frame = page.frames()[1];
  await frame.waitForFunction(() => window.gbxMap?.loaded() || document.getElementById("problem").textContent);
  let picture = {};
  if (!(await frame.textContent("#problem"))) {
    await frame.evaluate(() => new Promise((done) => (gbxMap.once("idle", done), gbxMap.triggerRepaint())));
    const png = await page.screenshot({ path: screenshot });
    picture = await frame.evaluate(async (bytes) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
      const middle = new OffscreenCanvas(200, 200).getContext("2d");
      middle.drawImage(image, -350, -160);
      const colours = new Set(new Uint32Array(middle.getImageData(0, 0, 200, 200).data.buffer)).size;
      return { colours, drawn: gbxMap.queryRenderedFeatures().length };
    }, [...png]);
    await page.mouse.click(450, 260);
  }
  const parts = {
    name: "#name",
    attribution: "#attribution",
    layers: "#layers label",
    legend: "#legend div",
    popup: ".properties td",
    problem: "#problem",
  };
  const found = { errors, ...picture, images: (await page.locator("img").count()) + (await frame.locator("img").count()) };
  for (const [part, selector] of Object.entries(parts)) {
    found[part] = await frame.locator(selector).allTextContents();
  }
  console.log(JSON.stringify(found));
} finally {
  await browser.close();
}
