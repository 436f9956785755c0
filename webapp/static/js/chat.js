// A chat with an agent. The page holds the history; each turn arrives step by step.
import { ask, lines, offlineNotice } from "./server.js";

export function chat(form) {
  const part = (name) => form.querySelector(`[data-${name}]`);
  const [turns, approvals, waiting, failure] = ["turns", "approvals", "waiting", "failure"].map(part);
  const { message } = form.elements;
  const history = [];
  let running;

  /** Follows the end of the page, unless the reader has scrolled away from it. */
  function show(change) {
    const atEnd = innerHeight + scrollY > document.body.scrollHeight - 80;
    change();
    if (atEnd) scrollTo({ top: document.body.scrollHeight, behavior: "instant" });
  }

  const bubble = (speaker) => turns.appendChild(Object.assign(document.createElement("div"), { className: `said by-${speaker}` }));

  function hear(text) {
    if (history.at(-1).role !== "assistant") history.push({ role: "assistant", content: "" });
    history.at(-1).content += text;
    if (turns.lastElementChild.matches(".by-agent")) turns.lastElementChild.append(text);
    else bubble("agent").append(text.trimStart());
  }

  /** Resolves to whether the agent finished. */
  async function follow(url, more) {
    running = new AbortController();
    const { signal } = running;
    let ended = false;
    show(() => {
      failure.replaceChildren();
      [approvals.hidden, waiting.hidden] = [true, false];
    });
    try {
      for await (const step of lines(await ask(url, form, { more, signal, failed: (notice) => failure.append(notice) }))) {
        ended ||= Boolean(step.done);
        show(() => {
          // Until the turn has moved on, its approvals can still be given.
          if (step.text || step.call) approvals.replaceChildren();
          if (step.text) hear(step.text);
          if (step.call) turns.insertAdjacentHTML("beforeend", step.call);
          if (step.done) approvals.innerHTML = step.approvals;
          if (step.refusal) failure.innerHTML = step.refusal;
        });
      }
    } catch {
      // Offline, cut off or stopped. What has arrived stays.
    }
    show(() => {
      if (!ended && !signal.aborted && !failure.firstChild) failure.append(offlineNotice());
      [approvals.hidden, waiting.hidden] = [false, true];
    });
    running = null;
    return ended;
  }

  message.addEventListener("keydown", (event) => {
    // While Chinese is being typed, Enter picks the characters.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const question = message.value;
    if (!question.trim() || running) return;
    history.push({ role: "user", content: question });
    const asked = bubble("user");
    [asked.textContent, message.value] = [question, ""];
    asked.scrollIntoView({ behavior: "instant" });
    if ((await follow(form.dataset.chat, { messages: JSON.stringify(history) })) || asked.nextSibling) return;
    // Nothing came of it, so it can be sent again.
    history.pop();
    asked.remove();
    message.value = [question, message.value].filter(Boolean).join("\n");
  });
  approvals.addEventListener("click", async ({ target, detail }) => {
    // By the second half of a double click, the next approval may lie under the pointer.
    if (!target.matches("button") || running || detail > 1) return;
    if (history.at(-1).role === "assistant") history.at(-1).content = `${history.at(-1).content.trimEnd()}\n\n`;
    await follow(target.closest("[data-decide]").dataset.decide, { approved: target.value });
    message.focus();
  });
  addEventListener("beforeunload", (event) => message.value.trim() && event.preventDefault());
  part("stop").addEventListener("click", () => running?.abort());
}
