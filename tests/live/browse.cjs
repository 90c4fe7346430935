// Uses a built site in Chromium as a newcomer would, and prints what it saw, as JSON.
// Usage: node browse.cjs PLAYWRIGHT CHROMIUM SITE
const [playwright, chromium, site] = process.argv.slice(2);
const url = (page) => require("url").pathToFileURL(`${site}/${page}`).href;
const QUERIES = ["Why doesn't my hook fire", "hook not running", "permissionDecision", "stop_hook_active", "rm -rf", "hookgen try", "BeforeTool", "find_secrets", "how do I uninstall it", "secrets"];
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
  return { home, order, copied, otherTab: await openTab(page).innerText(), tabAddress: page.url() };
}

async function fromACellToItsCaveat(page) {
  await page.goto(url("reference/support.html"));
  await follow(page, page.locator("#pretooluse a[href$='#on-cursor-ask']"));
  return openTab(page).locator("tr:has(:target)").innerText();
}

// What is drawn where the open tab's name is, after a link to the last row of its table.
async function hostInView(page) {
  await page.goto(`${url("reference/events/PostToolUse.html")}#on-codex-follow_up_call`);
  return page.locator("input:checked + label.sd-tab-label").evaluate((label) => {
    const { left, top, width, height } = label.getBoundingClientRect();
    return document.elementFromPoint(left + width / 2, top + height / 2)?.innerText.trim();
  });
}

async function search(page, query) {
  await page.goto(url("index.html"));
  await page.fill("input.sidebar-search", query);
  await page.keyboard.press("Enter");
  await page.waitForSelector("h2:has-text('Search Results')");
  await page.waitForLoadState();
  const snippet = await page.locator("ul.search li:first-child .context").innerText();
  return { titles: await page.locator("ul.search a").allInnerTexts(), snippet };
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
  await page.goto(url("manual/recipes.html"));
  const recipeCell = await page.locator("article td + td").evaluateAll((cells) =>
    Math.min(...cells.filter((cell) => cell.innerText.length > 80).map((cell) => cell.clientWidth)));
  return { overflows, atTheLeftEdge, recipeCell, hostInView: await hostInView(page) };
}

(async () => {
  const browser = await require(playwright).chromium.launch({ executablePath: chromium, args: ["--no-sandbox"] });
  const page = await browser.newPage({ colorScheme: "dark", permissions: ["clipboard-read", "clipboard-write"] });
  const seen = { requests: [], errors: [], found: {} };
  page.on("request", (request) => seen.requests.push(request.url()));
  page.on("pageerror", (error) => seen.errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && seen.errors.push(message.text()));

  Object.assign(seen, await fromHomeToADeny(page));
  seen.background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  seen.caveat = await fromACellToItsCaveat(page);
  for (const query of QUERIES) {
    seen.found[query] = await search(page, query);
  }
  seen.clipped = await clippedOnALaptop(page);
  Object.assign(seen, await onAPhone(page));
  console.log(JSON.stringify(seen));
  await browser.close();
})();
