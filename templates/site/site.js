const linkedElement = () => document.getElementById(location.hash.slice(1));

// A link to something inside a host's tab opens that tab. sphinx-design does so only from 0.8,
// which Python 3.10 can't install.
function openLinkedTab() {
  const target = linkedElement();
  const tab = target?.closest(".sd-tab-content");
  if (!tab) return;
  tab.previousElementSibling.click();
  // A link to a whole tab keeps the tabs' names in view.
  (target.closest("tr") ?? tab.parentElement).scrollIntoView({ behavior: "instant" });
}

// The address names the chosen tab, so that a copied link opens it.
function putTabInAddress(change) {
  if (!change.target.matches(".sd-tab-set > input")) return;
  const tab = change.target.nextElementSibling.nextElementSibling;
  const anchor = tab.querySelector("a[id]");
  if (anchor && !tab.contains(linkedElement())) history.replaceState(null, "", `#${anchor.id}`);
}

// On a phone, site.css shows each row of a table of sentences as a block, with these labels.
function labelTablesOfSentences() {
  const laidOutElsewhere = "#support-table, #input, #output, .sd-tab-content";
  for (const table of document.querySelectorAll("article table.docutils")) {
    const cells = [...table.querySelectorAll("td")];
    if (table.closest(laidOutElsewhere) || !cells.some((cell) => cell.textContent.length > 80)) continue;
    table.classList.add("sentences");
    for (const cell of cells) cell.dataset.label = table.rows[0].cells[cell.cellIndex].textContent.trim();
  }
}

// Sphinx marks the words of the last search, and throws an error if one is in an icon's title.
for (const title of document.querySelectorAll("svg title")) title.classList.add("nohighlight");

addEventListener("DOMContentLoaded", labelTablesOfSentences);
addEventListener("change", putTabInAddress);
addEventListener("load", openLinkedTab);
addEventListener("hashchange", openLinkedTab);
// The hash does not change when the same link is followed again.
addEventListener("click", (click) => click.target.closest("a")?.href === location.href && openLinkedTab());
