"use strict";
// Saving and submitting a form's answers. It runs after study.js.
const form = document.getElementById("answers");
const questions = [...form.querySelectorAll("[data-question]")];
const [finish, error] = [document.getElementById("finish"), document.getElementById("error")];
// By question: the changes that the server has not confirmed, and the seconds that this page has spent.
const [unsaved, spent] = [new Map(), new Map()];
let [clock, saving, submitting] = [performance.now(), false, false];

const fieldOf = (question) => form.elements[`q${question.dataset.question}`];
const isBlank = (text) => !/[^\s\p{Cf}]/u.test(text);
const problemOf = (question) => question.querySelector(".problem");
const counted = (count, one, many) => `${count} ${count === 1 ? one : many}`;

const show = (question, text, failed = false) => {
  Object.assign(question.querySelector("output"), { value: text, className: failed ? "alarm" : "" });
  const saved = questions.filter((question) => question.querySelector("output").value === "Saved").length;
  document.getElementById("tally").value = `${saved} of ${questions.length} saved`;
  connection.show();
};

connection.answers = () => {
  if (submitting) return "Your form is not submitted yet. Keep this page open.";
  if (unsaved.size) return `${counted(unsaved.size, "answer is", "answers are")} not saved yet. Keep this page open.`;
  return form.querySelector("output.alarm") ? "An answer that is marked is not saved." : "All your answers are saved.";
};

// The browser keeps a copy of each unsaved change, for when the page is closed or reloaded.
const withStorage = (question, use) => {
  try {
    return use(localStorage, `${form.dataset.storage}/${question.dataset.question}`);
  } catch {
    return null; // storage is off or full; the page still warns before it is closed
  }
};

const settle = (question) => {
  const change = JSON.stringify(unsaved.get(question));
  withStorage(question, (storage, key) => storage.getItem(key) === change && storage.removeItem(key));
  unsaved.delete(question);
};

const saveAll = async () => {
  if (saving) return;
  saving = true;
  while (unsaved.size && !submitting) {
    const [question, change] = unsaved.entries().next().value;
    const body = new URLSearchParams({ question: question.dataset.question, text: change.text, seconds: change.seconds, page: change.page });
    const outcome = await connection.call("save", form.dataset.save, { method: "POST", body, keepalive: true }, (text) => text === "Saved");
    if (!outcome) {
      for (const waiting of unsaved.keys()) show(waiting, "Not saved yet. Trying again.", true);
      await pause(RETRY_MILLISECONDS);
    } else if (unsaved.get(question) === change) {
      settle(question);
      if (outcome.rejected) problemOf(question).textContent = outcome.rejected;
      show(question, outcome.rejected ? "Not saved" : isBlank(change.text) ? "" : "Saved", Boolean(outcome.rejected));
    }
  }
  saving = false;
  connection.report("save", null);
};

const save = (question, change) => {
  unsaved.set(question, change);
  withStorage(question, (storage, key) => storage.setItem(key, JSON.stringify(change)));
  if (connection.troubles.size) show(question, "Not saved yet. Trying again.", true);
  else show(question, "Saving");
  saveAll();
};

form.addEventListener("input", (event) => {
  const [question, now] = [event.target.closest("[data-question]"), performance.now()];
  // The server orders a page's changes by their seconds, so these must grow even if the clock is coarse.
  spent.set(question, (spent.get(question) ?? 0) + Math.max(0.002, (now - clock) / 1000));
  clock = now;
  problemOf(question).textContent = "";
  if (!form.querySelector(".problem:not(:empty)")) error.textContent = "";
  connection.wasAway = false;
  const replaces = [question.dataset.page, question.dataset.restored];
  save(question, { text: event.target.value, seconds: spent.get(question), page: pageId, replaces });
});

// A kept change is saved now, unless another page has answered the question since.
const restore = (question) => {
  const change = withStorage(question, (storage, key) => JSON.parse(storage.getItem(key)));
  if (!change) return;
  if (finish && [change.page, ...change.replaces].includes(question.dataset.page)) {
    question.dataset.restored = change.page;
    fieldOf(question).value = change.text;
    return save(question, change);
  }
  withStorage(question, (storage, key) => storage.removeItem(key));
  if (finish && change.text !== fieldOf(question).value) {
    problemOf(question).textContent = `Your answer "${change.text}" was not saved here, and another page saved the one below. Check it.`;
  }
};

// A browser takes Enter on an option as a press of Submit.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
});

const lock = (locked) => {
  submitting = locked;
  for (const element of [finish, ...questions]) element.disabled = locked;
  finish.textContent = locked ? "Submitting…" : "Submit";
  connection.show();
};

const showRejection = ({ rejected, problems }) => {
  error.textContent = rejected;
  for (const question of questions) problemOf(question).textContent = problems[question.dataset.question] ?? "";
  const first = questions.find((question) => problemOf(question).textContent);
  first?.querySelector("input, textarea").focus({ preventScroll: true });
  (first ?? error).scrollIntoView({ block: first ? "start" : "nearest" });
};

// It sends the answers that the page shows. They stay locked until the server replies, since any try may have arrived.
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const blank = questions.filter((question) => isBlank(fieldOf(question).value));
  if (blank.length) {
    const problems = Object.fromEntries(blank.map((question) => [question.dataset.question, "Answer this question."]));
    return showRejection({ rejected: `Not submitted: ${counted(blank.length, "question has", "questions have")} no answer yet.`, problems });
  }
  const [body, home] = [new URLSearchParams(new FormData(form)), document.getElementById("home").href];
  for (const [question, change] of unsaved) {
    body.set(`seconds${question.dataset.question}`, change.seconds);
    body.set(`page${question.dataset.question}`, change.page);
  }
  error.textContent = "";
  lock(true);
  const send = () => connection.call("submit", form.action, { method: "POST", body }, (_, reply) => reply.url === home);
  let outcome;
  while (!(outcome = await send())) await pause(RETRY_MILLISECONDS);
  if (outcome.rejected) {
    lock(false);
    showRejection(outcome);
    return saveAll();
  }
  [...unsaved.keys()].forEach(settle);
  submitting = false;
  finish.textContent = "Submitted";
  location.assign(home);
});

window.addEventListener("beforeunload", (event) => (unsaved.size || submitting) && event.preventDefault());
if (finish) lock(false); // Submit stays off on a page where this script does not run
show(questions[0], questions[0].querySelector("output").value);
questions.forEach(restore);
