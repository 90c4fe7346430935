// Puts the answer to a known query above Sphinx's results.
// The build defines SEARCH_ANSWERS and SEARCH_TOPICS.
const searchKey = (text) => text.toLowerCase().replace(/[^a-z0-9]/g, "").replace(/s$/, "");

// The answers for the whole query, or else for the longest topic in it, as in "how to block rm -rf".
function answersFor(query) {
  if (Object.hasOwn(SEARCH_ANSWERS, searchKey(query))) return SEARCH_ANSWERS[searchKey(query)];
  const words = query.split(/\s+/).slice(0, 30);
  const phrases = words.flatMap((_, start) => words.slice(start).map((_, more) => words.slice(start, start + more + 1)));
  const topics = phrases.map((phrase) => searchKey(phrase.join(""))).filter((key) => SEARCH_TOPICS.includes(key));
  const [longest] = topics.sort((a, b) => b.length - a.length);
  return longest ? SEARCH_ANSWERS[longest] : [];
}

function showAnswers() {
  const answers = answersFor(new URLSearchParams(location.search).get("q") ?? "");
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
