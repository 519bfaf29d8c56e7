"use strict";
const MOST_HITS = 200;
const byId = (id) => document.getElementById(id);

// The switch keeps its place from page to page.
if (byId("cues")) {
  byId("cues").checked = sessionStorage.cues === "true";
  byId("cues").addEventListener("change", (event) => (sessionStorage.cues = event.target.checked));
}

if (byId("find")) {
  const parts = [...document.querySelectorAll("[data-find]")].map((part) => [part, part.textContent.toLowerCase()]);
  const filter = () => {
    const wanted = byId("find").value.trim().toLowerCase();
    for (const [part, text] of parts) part.hidden = !text.includes(wanted);
    byId("found").value = wanted ? `${parts.filter(([part]) => !part.hidden).length} found` : "";
  };
  byId("find").addEventListener("input", filter);
  // A link within the page may lead to something that the filter hides.
  document.addEventListener("click", (event) => {
    if (!event.target.matches("a[href^='#']")) return;
    byId("find").value = "";
    filter();
  });
}

const loaded = new Map();
const textsOf = (user) => {
  const load = (resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: `search/${user}.js`, onerror: reject });
    script.resolve = resolve;
    document.head.append(script);
  };
  if (!loaded.has(user)) loaded.set(user, new Promise(load));
  return loaded.get(user);
};
window.searched = (texts) => document.currentScript.resolve(texts);

const hit = (user, anchor, text, start, length) => {
  const make = (tag, fields) => Object.assign(document.createElement(tag), fields);
  const item = make("li");
  item.append(
    make("a", { href: `users/${user}.html#${anchor}`, textContent: `${user}, ${anchor[0] === "q" ? "question" : "round"} ${anchor.slice(1)}` }),
    (start > 80 ? " …" : " ") + text.slice(Math.max(0, start - 80), start),
    make("mark", { textContent: text.slice(start, start + length) }),
    text.slice(start + length, start + length + 120) + (text.length > start + length + 120 ? "…" : ""),
  );
  return item;
};

let latest;
byId("search")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  latest = event;
  const users = event.target.dataset.users.split(" ");
  const wanted = event.target.elements.words.value.trim().toLowerCase();
  const [hits, progress] = [byId("hits"), byId("progress")];
  hits.replaceChildren();
  for (const [done, user] of users.entries()) {
    const texts = await textsOf(user).catch(() => void loaded.delete(user));
    if (latest !== event) return;
    if (!texts) return void (progress.textContent = `The search stopped: ${user} could not be read.`);
    for (const [anchor, text] of texts) {
      const start = text.toLowerCase().indexOf(wanted);
      if (start >= 0) hits.append(hit(user, anchor, text, start, wanted.length));
    }
    progress.textContent = `${hits.children.length} found in ${done + 1} of ${users.length} users.`;
    if (hits.children.length >= MOST_HITS && done + 1 < users.length) return progress.append(" Narrow it to search the rest.");
  }
});
