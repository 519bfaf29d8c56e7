"use strict";
// The search across users. Each user's entries are a script, which is loaded when the search reaches that user.
const [MOST_HITS, BEFORE, AFTER] = [200, 60, 100];
const make = (tag, fields) => Object.assign(document.createElement(tag), fields);

const loaded = new Map();
const entriesOf = (user) => {
  const load = (resolve, reject) => document.head.append(make("script", { src: `search/${user}.js`, onerror: reject, resolve }));
  if (!loaded.has(user)) loaded.set(user, new Promise(load));
  return loaded.get(user);
};
window.searched = (entries) =>
  document.currentScript.resolve(entries.map(([anchor, label, text]) => ({ anchor, label, text, folded: fold(`${label} ${text}`) })));

// Where each term first matches, as [start, end] in the text's own characters, in order. Folding can change lengths.
const spansIn = (text, terms) => {
  let [folded, place] = ["", 0];
  const places = [];
  for (const character of text) {
    folded += fold(character);
    while (places.length < folded.length) places.push(place);
    place += character.length;
  }
  const matches = terms.map((term) => term.exec(folded)).filter(Boolean);
  return matches.map((match) => [places[match.index], places[match.index + match[0].length] ?? place]).sort((one, other) => one[0] - other[0]);
};

const excerpt = (text, terms) => {
  const pieces = [];
  let done = 0;
  for (const [start, end] of spansIn(text, terms)) {
    if (end <= done) continue;
    const [gap, kept] = [text.slice(done, start), done ? BEFORE : 0];
    pieces.push(gap.length > kept + BEFORE ? `${gap.slice(0, kept)}…${gap.slice(-BEFORE)}` : gap);
    pieces.push(make("mark", { textContent: text.slice(Math.max(start, done), end) }));
    done = end;
  }
  return [...pieces, text.length > done + AFTER ? `${text.slice(done, done + AFTER)}…` : text.slice(done)];
};

const hit = (user, { anchor, label, text }, terms) => {
  const item = make("li");
  item.append(make("a", { href: `users/${user}.html${anchor && "#"}${anchor}`, textContent: anchor ? `${user}, ${label}` : label }), " ", ...excerpt(text, terms));
  return item;
};

// A user's id among other words stands for all of that user's entries.
const termsFor = (user, terms) => {
  const others = terms.filter((term) => term.exec(fold(user))?.[0] !== fold(user));
  return others.length ? others : terms;
};

const searchForm = byId("search");
let latest;
const search = async (query) => {
  const [users, terms] = [searchForm.dataset.users.split(" "), termsOf(query)];
  const [hits, progress] = [byId("hits"), byId("progress")];
  latest = terms;
  hits.replaceChildren();
  if (!terms.length) return void (progress.textContent = "Give a word or an id to find.");
  for (const [done, user] of users.entries()) {
    const entries = await entriesOf(user).catch(() => void loaded.delete(user));
    if (latest !== terms) return;
    if (!entries) return void (progress.textContent = `The search stopped: ${user} could not be read.`);
    const wanted = termsFor(user, terms);
    for (const entry of entries) if (wanted.every((term) => term.test(entry.folded))) hits.append(hit(user, entry, wanted));
    progress.textContent = `${hits.children.length} found; ${done + 1} of ${users.length} users searched.`;
    if (hits.children.length >= MOST_HITS && done + 1 < users.length) return progress.append(" Narrow it to search the rest.");
  }
};

// The address holds the query, so that the way back from a hit leads to the hits.
searchForm.addEventListener("submit", (event) => {
  event.preventDefault();
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(searchForm))}`);
  search(searchForm.elements.words.value);
});
const inAddress = new URLSearchParams(location.search).get("words");
if (inAddress) search((searchForm.elements.words.value = inAddress));
