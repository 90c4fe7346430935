// Puts the answer to a known query above Sphinx's results. The build defines SEARCH_ANSWERS.
function showAnswers() {
  const query = new URLSearchParams(location.search).get("q") ?? "";
  const key = query.toLowerCase().replace(/[^a-z0-9]/g, "");
  const answers = Object.hasOwn(SEARCH_ANSWERS, key) ? SEARCH_ANSWERS[key] : [];
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const items = answers.map(({ link, title, snippet }) => {
    const item = make("li", { className: "answer" });
    item.append(make("a", { href: link, textContent: title }), make("p", { className: "context", textContent: snippet }));
    return item;
  });
  document.querySelector("ul.search")?.prepend(...items);
  // Sphinx adds its results later, and may list the same place again.
  const repeats = answers.map(({ link }) => `ul.search li:not(.answer):has(> a[href=${JSON.stringify(link)}])`);
  if (repeats.length) document.head.append(make("style", { textContent: `${repeats} { display: none; }` }));
}

// Sphinx fetches each result's page for its snippet, which a browser refuses for a local file.
DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = location.protocol !== "file:";

addEventListener("load", showAnswers);
