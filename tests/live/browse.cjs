// Opens a built site in Chromium and prints what it saw, as JSON.
// Usage: node browse.cjs PLAYWRIGHT CHROMIUM SITE
const [playwright, chromium, site] = process.argv.slice(2);
const url = (page) => require("url").pathToFileURL(`${site}/${page}`).href;

(async () => {
  const browser = await require(playwright).chromium.launch({ executablePath: chromium, args: ["--no-sandbox"] });
  const page = await browser.newPage({ colorScheme: "dark" });
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));

  await page.goto(url("index.html"));
  const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await page.fill("input.sidebar-search", "stop_hook_active");
  await page.keyboard.press("Enter");
  await page.waitForSelector("text=Search finished");
  const found = await page.locator("ul.search a").allInnerTexts();

  await page.goto(url("reference/events/PreToolUse.html"));
  const shown = () => page.locator(".sd-tab-content:visible").innerText();
  const first = await shown();
  await page.click("label:has-text('Gemini CLI')");
  const second = await shown();

  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto(url("reference/support.html"));
  const clipped = await page.locator(".table-wrapper").evaluateAll((tables) =>
    tables.filter((table) => table.scrollWidth > table.clientWidth).map((table) => table.parentElement.id));

  await page.setViewportSize({ width: 390, height: 800 });
  const overflows = [];
  for (const name of ["index.html", "reference/events/Stop.html", "reference/support.html"]) {
    await page.goto(url(name));
    if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth)) overflows.push(name);
  }
  console.log(JSON.stringify({ background, found, first, second, clipped, overflows, requests }));
  await browser.close();
})();
