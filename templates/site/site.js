// A link to something inside a host's tab opens that tab. sphinx-design does so only from 0.8,
// which Python 3.10 can't install.
function openLinkedTab() {
  const target = document.querySelector(":target");
  const tab = target?.closest(".sd-tab-content");
  if (!tab) return;
  tab.previousElementSibling.click();
  // A link to a whole tab keeps the tabs' names in view.
  (target.closest("tr") ?? tab.parentElement).scrollIntoView({ behavior: "instant" });
}

addEventListener("load", openLinkedTab);
addEventListener("hashchange", openLinkedTab);
// The hash does not change when the same link is followed again.
addEventListener("click", (click) => click.target.closest("a")?.href === location.href && openLinkedTab());
