"use strict";
const cameBack = ["back_forward", "reload"].includes(performance.getEntriesByType("navigation")[0]?.type);

// On a page with the chats and the questions, each keeps its place while a link leads into the other.
(() => {
  const [chats, questions] = ["history", "questions"].map((id) => document.querySelector(`.panes > #${id}`));
  if (!chats || !questions) return;
  const places = new Map();
  const sideBySide = () => getComputedStyle(questions).position === "sticky";
  const paneOf = (element) => [chats, questions].find((pane) => pane.contains(element));
  const topOf = (element) => element.getBoundingClientRect().top;
  const headerBottom = () => document.querySelector("header").getBoundingClientRect().bottom;
  const isInView = (element) => topOf(element) < innerHeight && element.getBoundingClientRect().bottom > headerBottom();

  // A place is an item and its distance from the window's top, which stays true when things above it change.
  const remember = (pane, item) => {
    item ??= [...pane.querySelectorAll(".round, .card")].find(isInView);
    if (item) places.set(pane, { item, top: topOf(item) });
  };

  const restore = (pane) => {
    const { item, top } = places.get(pane) ?? {};
    if (!item?.offsetParent) return false;
    (pane === questions && sideBySide() ? pane : window).scrollBy(0, topOf(item) - top);
    return true;
  };

  const markFollowed = (question) => {
    questions.querySelector(".followed")?.classList.remove("followed");
    question.classList.add("followed");
  };

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    const target = link && document.getElementById(link.hash.slice(1));
    const to = target && paneOf(target);
    if (!to || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const item = link.closest(".round, .card");
    const other = to === chats ? questions : chats;
    if (item && paneOf(item)) remember(paneOf(item), item);
    else if (!sideBySide()) remember(isInView(other) ? other : to);
    if (target === to) {
      if (!sideBySide() && restore(to)) event.preventDefault();
      return;
    }
    event.preventDefault();
    if (questions.contains(item)) markFollowed(item);
    // A round is read among its neighbours, so a filter then applies only to the pane that the link is in.
    if (to === chats || target.hidden) for (const part of to.querySelectorAll("[data-find][hidden]")) part.hidden = false;
    location.assign(link.hash);
    if (sideBySide() && item && paneOf(item) !== to) restore(paneOf(item));
  });

  // A browser restores the window's place on the way back, but not that of a pane with its own scroll bar.
  const key = `questions ${location.pathname}`;
  window.addEventListener("pagehide", () => sessionStorage.setItem(key, questions.scrollTop));

  // A link from an answer's page names the question whose evidence it leads to.
  const asked = document.getElementById(`q${new URLSearchParams(location.search).get("question")}`);
  if (asked) {
    markFollowed(asked);
    places.set(questions, { item: asked, top: sideBySide() ? topOf(questions) : headerBottom() + 16 });
    if (sideBySide()) restore(questions);
  }
  // A filter is applied again by a later script, and that must come first.
  if (cameBack) document.addEventListener("DOMContentLoaded", () => (questions.scrollTop = Number(sessionStorage.getItem(key))));
})();
