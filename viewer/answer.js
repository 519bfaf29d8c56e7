"use strict";
const form = document.getElementById("answers");
const RETRY_MILLISECONDS = 2000;

if (form) {
  const questions = [...form.querySelectorAll("[data-question]")];
  const unsaved = new Map();
  let [clock, saving] = [performance.now(), null];

  const show = (question, text, failed = false) => {
    Object.assign(question.querySelector("output"), { value: text, className: failed ? "alarm" : "" });
    const saved = questions.filter((one) => one.querySelector("output").value === "Saved").length;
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
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
        continue;
      }
      const said = reply.ok ? (sent.text.trim() ? "Saved" : "") : await reply.text();
      answer.seconds -= sent.seconds;
      if (answer.text !== sent.text) continue;
      unsaved.delete(question);
      show(question, said, !reply.ok);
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

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await saving;
    form.submit();
  });

  window.addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
  show(questions[0], questions[0].querySelector("output").value);
}
