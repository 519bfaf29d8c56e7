"use strict";
// What every page of a study does: it watches the server, and says when it is away.
const [RETRY_MILLISECONDS, CHECK_MILLISECONDS, SLOW_MILLISECONDS, HUNG_MILLISECONDS] = [2000, 10000, 4000, 20000];
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const pageId = crypto.getRandomValues(new Uint32Array(2)).reduce((id, part) => id + part.toString(36), "");

const connection = {
  notice: document.getElementById("connection"),
  // What is wrong, by the kind of request that found it.
  troubles: new Map(),
  wasAway: false,
  // A form replaces this with a sentence about its answers.
  answers: () => "",

  show() {
    const [trouble] = this.troubles.values();
    this.wasAway ||= Boolean(trouble);
    const state = trouble ? `${trouble} Trying again.` : "The server is back.";
    const text = this.wasAway ? `${state} ${this.answers()}`.trim() : "";
    if (this.notice.textContent !== text) this.notice.textContent = text;
    this.notice.className = trouble ? "alarm" : "";
  },

  report(kind, trouble) {
    if (trouble) this.troubles.set(kind, trouble);
    else this.troubles.delete(kind);
    this.show();
  },

  // Returns {} if `confirms` accepts the reply, the server's {rejected, problems} if it refuses, and otherwise null.
  // A status proves nothing, since a proxy or a network's login page may answer in the server's place.
  async call(kind, url, options, confirms) {
    const stop = new AbortController();
    const timers = [
      setTimeout(() => this.report(kind, "The server is not answering."), SLOW_MILLISECONDS),
      setTimeout(() => stop.abort(), HUNG_MILLISECONDS),
    ];
    let [outcome, trouble] = [null, "The server is not answering."];
    try {
      const reply = await fetch(url, { ...options, signal: stop.signal });
      const [text, type] = [await reply.text(), reply.headers.get("Content-Type") ?? ""];
      if (reply.ok && confirms(text, reply)) outcome = {};
      else if (type.startsWith("application/json") && JSON.parse(text).rejected) outcome = JSON.parse(text);
      else if (type.startsWith("text/plain") && [403, 404].includes(reply.status)) trouble = text.slice(0, 200);
      else if (reply.status === 500) trouble = "The server has a fault. If it lasts, tell the person who runs the study.";
    } catch {
      outcome = null;
    }
    timers.forEach(clearTimeout);
    if (outcome) this.troubles.delete("check");
    this.report(kind, outcome ? null : trouble);
    return outcome;
  },

  async waitForServer() {
    while (!(await this.call("check", this.notice.dataset.alive, {}, (text) => text === "Alive"))) await pause(RETRY_MILLISECONDS);
  },
};

// A photo or a clip that failed to load may hold the evidence, so it is loaded again.
const reloadFailedMedia = () => {
  for (const photo of document.querySelectorAll("img[src]")) if (photo.complete && !photo.naturalWidth) photo.src = photo.getAttribute("src");
  for (const clip of document.querySelectorAll("audio")) if (clip.error) clip.load();
};

(async () => {
  for (;;) {
    await pause(CHECK_MILLISECONDS);
    await connection.waitForServer();
    reloadFailedMedia();
  }
})();

const join = document.getElementById("join");
if (join) {
  let [waiting, ready] = [null, false];
  // The server takes a second Begin from the same page as a double click.
  join.append(Object.assign(document.createElement("input"), { type: "hidden", name: "page", value: pageId }));
  // The form is sent once the server answers, so that the browser does not replace it with an error page.
  join.addEventListener("submit", (event) => {
    if (ready) return;
    event.preventDefault();
    const name = join.querySelector("[name=name]");
    name?.toggleAttribute("readonly", true); // or half of a corrected name might be enrolled
    waiting ??= connection.waitForServer().then(() => {
      name?.toggleAttribute("readonly", false);
      ready = true;
      join.requestSubmit(event.submitter);
      [waiting, ready] = [null, false];
    });
  });
}

const enlarged = document.getElementById("enlarged");
for (const link of document.querySelectorAll(".enlarge")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const picture = link.querySelector("img");
    enlarged.querySelector("b").textContent = picture.alt;
    Object.assign(enlarged.querySelector("img"), { src: link.href, alt: picture.alt });
    enlarged.showModal();
  });
}
// The second click of a double click must not close it again.
enlarged?.addEventListener("click", (event) => event.detail < 2 && enlarged.close());
