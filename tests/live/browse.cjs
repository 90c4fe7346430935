// Uses a built site in Chromium as a newcomer would, and prints what it saw, as JSON.
// Usage: node browse.cjs PLAYWRIGHT CHROMIUM SITE
const [playwright, chromium, site] = process.argv.slice(2);
const url = (page) => require("url").pathToFileURL(`${site}/${page}`).href;
const openTab = (page) => page.locator(".sd-tab-content:visible");

async function follow(page, link) {
  await Promise.all([page.waitForEvent("load"), link.click()]);
}

async function fromHomeToADeny(page) {
  await page.goto(url("index.html"));
  const article = page.locator("article");
  const home = await article.innerText();
  await follow(page, article.getByRole("link", { name: "Gemini CLI" }));
  const order = await page.locator("#events table").first().locator("a").allInnerTexts();
  await follow(page, article.getByRole("link", { name: "PreToolUse", exact: true }));
  const example = openTab(page).locator("p:has(strong:text-is('A deny')) + div");
  await example.locator("button.copybtn").click();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  await page.click("label:has-text('VS Code')");
  return { home, order, copied, otherTab: await openTab(page).innerText() };
}

async function fromACellToItsCaveat(page) {
  await page.goto(url("reference/support.html"));
  await follow(page, page.locator("#pretooluse a[href$='#on-cursor-ask']"));
  return openTab(page).locator("tr:has(:target)").innerText();
}

async function search(page, query) {
  await page.goto(url("index.html"));
  await page.fill("input.sidebar-search", query);
  await page.keyboard.press("Enter");
  await page.waitForSelector("text=Search finished");
  return page.locator("ul.search a").allInnerTexts();
}

async function clippedOnALaptop(page) {
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto(url("reference/support.html"));
  return page.locator(".table-wrapper").evaluateAll((tables) =>
    tables.filter((table) => table.scrollWidth > table.clientWidth).map((table) => table.parentElement.id));
}

async function onAPhone(page) {
  await page.setViewportSize({ width: 390, height: 800 });
  const overflows = [];
  for (const name of ["index", "hooks", "reference/events/Stop", "reference/hosts/copilot", "reference/support"]) {
    await page.goto(url(`${name}.html`));
    if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth)) overflows.push(name);
  }
  const atTheLeftEdge = await page.locator("#pretooluse .table-wrapper").evaluate((table) => {
    table.scrollIntoView({ block: "center", behavior: "instant" });
    table.scrollLeft = table.scrollWidth;
    const top = table.querySelector("tbody tr").getBoundingClientRect().top;
    const cell = document.elementFromPoint(table.getBoundingClientRect().left + 20, top + 12).closest("td");
    return table.scrollLeft > 0 && cell.innerText;
  });
  return { overflows, atTheLeftEdge };
}

(async () => {
  const browser = await require(playwright).chromium.launch({ executablePath: chromium, args: ["--no-sandbox"] });
  const page = await browser.newPage({ colorScheme: "dark", permissions: ["clipboard-read", "clipboard-write"] });
  const seen = { requests: [], errors: [], found: {} };
  page.on("request", (request) => seen.requests.push(request.url()));
  page.on("pageerror", (error) => /site\.js/.test(error.stack) && seen.errors.push(error.message));

  Object.assign(seen, await fromHomeToADeny(page));
  seen.background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  seen.caveat = await fromACellToItsCaveat(page);
  for (const query of ["Why doesn't my hook fire", "hook not running", "permissionDecision", "stop_hook_active"]) {
    seen.found[query] = await search(page, query);
  }
  seen.clipped = await clippedOnALaptop(page);
  Object.assign(seen, await onAPhone(page));
  console.log(JSON.stringify(seen));
  await browser.close();
})();
