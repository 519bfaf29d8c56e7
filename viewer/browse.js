"use strict";
// The switch and the filter of the viewer's pages.
const byId = (id) => document.getElementById(id);

// The switch keeps its place from page to page.
if (byId("cues")) {
  byId("cues").checked = sessionStorage.cues === "true";
  byId("cues").addEventListener("change", (event) => (sessionStorage.cues = event.target.checked));
}

if (byId("find")) {
  // `data-find` marks what can be filtered, and holds any words that find it but are not shown.
  const parts = [...document.querySelectorAll("[data-find]")];
  // A long list shows `data-step` of its matches, and as many more for each press of its button.
  const limits = new Map([...document.querySelectorAll("[data-step]")].map((list) => [list, Number(list.dataset.step)]));
  const textOf = (node) => node.nodeValue ?? [...node.childNodes].map(textOf).join(" ");
  let texts;

  const filter = () => {
    const terms = termsOf(byId("find").value);
    if (terms.length) texts ??= parts.map((part) => fold(`${textOf(part)} ${part.dataset.find}`));
    const counts = new Map();
    for (const [number, part] of parts.entries()) {
      const [list, matches] = [part.parentElement, terms.every((term) => term.test(texts[number]))];
      if (matches) counts.set(list, (counts.get(list) ?? 0) + 1);
      part.hidden = !matches || counts.get(list) > (limits.get(list) ?? Infinity);
    }
    for (const [list, limit] of limits) {
      const rest = (counts.get(list) ?? 0) - limit;
      Object.assign(list.lastElementChild, { hidden: rest <= 0, textContent: `Show more (${rest} left)` });
    }
    byId("found").value = terms.length ? `${[...counts.values()].reduce((sum, count) => sum + count, 0)} found` : "";
  };

  byId("find").addEventListener("input", filter);
  for (const list of limits.keys()) {
    list.lastElementChild.addEventListener("click", () => {
      limits.set(list, limits.get(list) + Number(list.dataset.step));
      filter();
    });
  }

  // The way back to a page leads to the same filter and the same lengths of its lists, and so to the same place.
  const key = `filter ${location.pathname}`;
  window.addEventListener("pagehide", () => sessionStorage.setItem(key, JSON.stringify([byId("find").value, ...limits.values()])));
  if (cameBack && sessionStorage.getItem(key)) {
    const [query, ...lengths] = JSON.parse(sessionStorage.getItem(key));
    byId("find").value = query;
    for (const [number, list] of [...limits.keys()].entries()) limits.set(list, lengths[number] ?? limits.get(list));
  }
  filter();
}
