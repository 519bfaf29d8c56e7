"use strict";
const form = document.getElementById("answers");
const RETRY_MILLISECONDS = 2000;
const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));

if (form) {
  const questions = [...form.querySelectorAll("[data-question]")];
  const [finish, error] = [document.getElementById("finish"), document.getElementById("error")];
  const unsaved = new Map();
  let [clock, saving] = [performance.now(), null];

  const show = (question, text, failed = false) => {
    Object.assign(question.querySelector("output"), { value: text, className: failed ? "alarm" : "" });
    const saved = questions.filter((question) => question.querySelector("output").value === "Saved").length;
    document.getElementById("tally").value = `${saved} of ${questions.length} saved`;
  };

  // One at a time, so that a later change is never overtaken by an earlier one.
  const saveAll = async () => {
    while (unsaved.size) {
      const [question, answer] = unsaved.entries().next().value;
      const sent = { ...answer, question: question.dataset.question };
      const reply = await fetch(form.dataset.save, { method: "POST", body: new URLSearchParams(sent), keepalive: true }).catch(() => null);
      if (!reply || reply.status >= 500) {
        for (const waiting of unsaved.keys()) show(waiting, "Not saved yet. Trying again.", true);
        await pause();
        continue;
      }
      const status = reply.ok ? (sent.text.trim() ? "Saved" : "") : await reply.text();
      answer.seconds -= sent.seconds;
      if (answer.text !== sent.text) continue;
      unsaved.delete(question);
      show(question, status, !reply.ok);
    }
    saving = null;
  };

  form.addEventListener("input", (event) => {
    const question = event.target.closest("[data-question]");
    const [answer, now] = [unsaved.get(question) ?? { seconds: 0 }, performance.now()];
    unsaved.set(question, Object.assign(answer, { text: event.target.value, seconds: answer.seconds + (now - clock) / 1000 }));
    clock = now;
    show(question, "Saving");
    saving ??= saveAll();
  });

  // A browser takes Enter on an option as a press of Submit.
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
  });

  const lock = (locked) => [finish, ...questions].forEach((element) => (element.disabled = locked));

  // It sends the answers that the page shows, and they cannot change until the server has replied.
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const body = new URLSearchParams(new FormData(form));
    error.textContent = "";
    lock(true);
    await Promise.race([saving, pause()]);
    for (const [question, answer] of unsaved) body.set(`seconds${question.dataset.question}`, answer.seconds);
    const reply = await fetch(form.action, { method: "POST", body }).catch(() => null);
    if (reply?.ok) {
      unsaved.clear();
      location.assign(reply.url);
      return;
    }
    const rejected = reply && reply.status < 500;
    error.textContent = rejected ? await reply.text() : "The server did not confirm the submission. Press Submit again.";
    error.scrollIntoView({ block: "nearest" });
    lock(false);
  });

  if (finish) lock(false); // Submit stays off on a page where this script does not run
  window.addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
  show(questions[0], questions[0].querySelector("output").value);
}
