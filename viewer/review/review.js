// The review's page. The server renders each question, and a decision moves on only once it is saved.
const SLOW_MS = 1500;
const GIVE_UP_MS = 10000;
const SAVED = { accept: "accepted", drop: "dropped", reword: "reworded", remake: "to be made again", undo: "undecided" };
const main = document.getElementById("shown");
const line = document.getElementById("status");
const decided = []; // what was decided on this page, for Undo
let shown = null;
let busy = false;

function say(text, kind = "") {
  line.textContent = text;
  line.className = kind;
  const inDialog = document.querySelector("dialog[open] .error");
  if (inDialog) inDialog.textContent = kind ? text : "";
}

// Call the server, show the question that it returns, and return whether that worked.
async function call(path, entry) {
  if (busy) return false;
  busy = true;
  main.ariaBusy = "true";
  const waiting = entry ? "Not saved yet: waiting for the server…" : "Waiting for the server…";
  const slow = setTimeout(say, SLOW_MS, waiting, "slow");
  const post = entry && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(entry) };
  let problem;
  try {
    const response = await fetch(path, { ...post, signal: AbortSignal.timeout(GIVE_UP_MS) });
    if (response.ok) {
      shown = await response.json();
      main.innerHTML = shown.html;
      scrollTo(0, 0);
    } else problem = await response.text();
  } catch (error) {
    const why = error.name === "TimeoutError" ? "does not answer" : "cannot be reached";
    problem = `the server ${why}. See the terminal of cueforge view, and try again.`;
  }
  clearTimeout(slow);
  busy = false;
  main.ariaBusy = "false";
  if (problem) say(`${entry ? "Not saved" : "Not shown"}: ${problem}`, "failed");
  else say(entry ? `Saved: ${entry.question} of ${entry.user}, ${SAVED[entry.decision]}.` : "");
  return !problem;
}

async function decide(decision, more = {}, about = shown.about) {
  if (!(await call("decide", { ...about, decision, ...more }))) return;
  const others = decided.filter((one) => one.user !== about.user || one.question !== about.question);
  decided.splice(0, decided.length, ...others, ...(decision === "undo" ? [] : [about]));
}

function undo() {
  const about = shown.decided ? shown.about : decided.at(-1);
  if (about) decide("undo", {}, about);
  else say("This question has no decision to undo.");
}

async function accept() {
  if (!shown.reworded) decide("accept");
  else if (await call(`question?after=${shown.at}`)) say("The rewording stays. Undo takes it back.");
}

function reword(form) {
  const tidy = (text) => text.trim().replace(/\s+/g, " ");
  const fields = [...form.querySelectorAll("[data-original]")];
  const changed = fields.filter((field) => tidy(field.value) !== tidy(field.dataset.original));
  const { text, ...options } = Object.fromEntries(changed.map((field) => [field.name, field.value.trim()]));
  if (changed.length) decide("reword", { text, options: Object.keys(options).length ? options : undefined });
  else say("This is the generated wording. Change it, or cancel.", "failed");
}

function ask(id) {
  const dialog = document.getElementById(id);
  dialog.showModal();
  const stem = dialog.querySelector("textarea");
  stem?.setSelectionRange(stem.value.length, stem.value.length);
}

// Each press plays the next clip, and after the last one it stops.
function play() {
  const clips = [...main.querySelectorAll("audio")];
  const last = clips.findIndex((clip) => clip.classList.contains("playing"));
  if (!clips.length) say("This question has no clip.");
  clips.forEach((clip, at) => {
    clip.pause();
    clip.classList.toggle("playing", at === last + 1);
  });
  const clip = clips[last + 1];
  if (!clip) return;
  clip.currentTime = 0;
  clip.scrollIntoView({ block: "center" });
  clip.play().catch((error) => error.name === "AbortError" || say("The clip cannot be played.", "failed"));
}

const ACTIONS = {
  a: accept,
  d: () => decide("drop"),
  n: () => ask("drop"),
  r: () => ask("reword"),
  m: () => ask("remake"),
  u: undo,
  arrowleft: () => call(`question?at=${shown.at - 1}`),
  arrowright: () => call(`question?at=${shown.at + 1}`),
  g: () => call(`question?after=${shown.at}`),
  p: play,
  o: () => document.body.classList.toggle("no-outlines"),
  z: () => document.body.classList.toggle("zoomed"),
};

function act(key) {
  if (busy) say("Still waiting for the server, so that key did nothing.", "slow");
  else if (shown) ACTIONS[key]();
  else call("question");
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const key = event.key.toLowerCase();
  const dialog = document.querySelector("dialog[open]");
  let handle;
  if (dialog?.id === "remake" && /^[1-9]$/.test(key)) handle = () => dialog.querySelector(`[data-number="${key}"]`)?.click();
  else if (dialog && key === "enter" && !event.shiftKey && event.target.matches("textarea")) handle = () => event.target.form.requestSubmit();
  else if (!dialog && Object.hasOwn(ACTIONS, key)) handle = () => act(key);
  if (!handle) return;
  event.preventDefault();
  if (!event.repeat || key.startsWith("arrow")) handle(); // a held key must not decide questions that nobody saw
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-key]");
  if (button) {
    if (event.detail) button.blur(); // or else Space, meant to scroll, would press it again
    if (event.detail < 2 || button.matches(".minor")) act(button.dataset.key); // a double click decides once
  } else if (event.target.closest("[data-close]")) event.target.closest("dialog").close();
  else if (event.target.closest(".photo")) ACTIONS.z();
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const id = form.closest("dialog").id;
  if (id === "reword") reword(form);
  else if (id === "drop") decide("drop", { note: form.elements.note.value.trim() || undefined });
  else decide("remake", { medium: event.submitter.value });
});

call("question");
