// Opens a viewer in headless Chromium and prints, as JSON, what a user would find there.
// usage: node visit.mjs URL SCREENSHOT [ATTRIBUTE]
import { launch } from "./chromium.mjs";

const [url, screenshot, attribute] = process.argv.slice(2);
const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 1100, height: 700 } });
  page.setDefaultTimeout(90_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.route(
    (address) => address.protocol.startsWith("http") && address.origin !== new URL(url).origin,
    (route) => route.abort().then(() => errors.push(`asked for ${route.request().url()}`)),
  );
  await page.goto(url);
  await page.waitForFunction(() => window.gbxMap?.loaded() || document.getElementById("problem").textContent);
  const settle = () => page.evaluate(() => new Promise((done) => (gbxMap.once("idle", done), gbxMap.triggerRepaint())));
  if (!(await page.textContent("#problem"))) {
    await settle();
    if (attribute) {
      await page.selectOption("#attribute", attribute);
      await settle();
    }
    await page.screenshot({ path: screenshot });
    await page.mouse.click(550, 350);
  }
  const texts = (selector) => page.locator(selector).allTextContents();
  const parts = { name: "#name", attribution: "#attribution", layer: "#layers label", choice: "#attribute :checked", legend: "#legend div",
    title: ".properties caption", key: ".properties th", popup: ".properties td", problem: "#problem" };
  const found = Object.fromEntries(await Promise.all(Object.entries(parts).map(async ([part, selector]) => [part, await texts(selector)])));
  console.log(JSON.stringify({ ...found, errors, images: await page.locator("body img").count() }));
} finally {
  await browser.close();
}
