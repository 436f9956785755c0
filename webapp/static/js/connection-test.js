// The test panel, on a tool's page and beside its form.
import { announceChange } from "./forms.js";
import { ask, pageIn, whenTypingPauses } from "./server.js";

const MAPPING_FIELDS = ["data_field", "success_field", "success_value", "error_field", "select"];

export function connectionTest(panel) {
  const form = panel.closest("form");
  const [button, stop, stopped, report] = ["send", "stop", "stopped", "report"].map((name) => panel.querySelector(`[data-${name}]`));
  const mapping = mappingPreview(form, report);
  let running;

  async function send(event) {
    event.preventDefault();
    if (running) return;
    running = new AbortController();
    const { signal } = running;
    [button.ariaBusy, stop.hidden, stopped.hidden] = ["true", false, true];
    // The last report must not pass for this one's.
    report.replaceChildren();
    // A listener adds what must finish first.
    const waitFor = [];
    form.dispatchEvent(new CustomEvent("connection-test", { detail: waitFor }));
    await Promise.allSettled(waitFor);
    const failed = (notice) => report.replaceChildren(notice);
    const response = await ask(panel.dataset.connectionTest, form, { multipart: true, signal, failed });
    if (response) report.innerHTML = await response.text().catch(() => "");
    await mapping.afterTest();
    if (document.activeElement === stop) button.focus();
    [button.ariaBusy, stop.hidden, stopped.hidden, running] = ["false", true, !signal.aborted, null];
  }

  function offer(key) {
    const bar = report.querySelector("[data-offer]");
    if (!bar) return;
    report.querySelector("[aria-current]")?.removeAttribute("aria-current");
    key.ariaCurrent = "true";
    bar.querySelector("code").textContent = key.dataset.path;
    bar.hidden = false;
  }

  button.addEventListener("click", send);
  // On a tool's page, the panel is a form of its own.
  panel.addEventListener("submit", send);
  stop.addEventListener("click", () => running?.abort());
  // In the tool's form, Enter would otherwise save it.
  panel.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && event.target.matches("input:not([type=file])") && send(event));
  report.addEventListener("click", ({ target }) => {
    if (target.matches(".tree-fold")) target.ariaExpanded = String(target.ariaExpanded !== "true");
    else if (target.matches("[data-path]")) offer(target);
    else if (target.matches("[data-use-path]")) mapping.use(target.previousElementSibling.textContent);
    else if (target.matches("[data-discard]")) mapping.use("");
    else if (target.matches("[data-save]")) mapping.save(target);
  });
  if (location.hash === "#test") (panel.querySelector("input:not([type=hidden]), select, textarea") ?? button).focus();
}

/** Has the server apply another mapping to the reply that the report holds. The API is not asked again. */
function mappingPreview(form, report) {
  const input = form.elements.data_field;
  // On a tool's page, which has no such input: the data field being tried.
  let picked = "";
  let newest;
  const showFailure = (notice) => report.querySelector("[data-failure]")?.replaceChildren(notice);

  function swapIn(page) {
    report.querySelector("[data-failure]")?.replaceChildren();
    for (const part of page.querySelectorAll("[data-swap]")) {
      document.querySelector(`[data-swap=${part.dataset.swap}]`)?.replaceWith(part);
      part.dispatchEvent(new Event("swapped", { bubbles: true }));
    }
  }

  async function apply() {
    const held = report.querySelector("[data-reply]");
    if (!held) return;
    const mine = (newest = {});
    const isCurrent = () => mine === newest && held.isConnected;
    const more = { reply: new Blob([held.dataset.reply]), picked };
    const response = await ask(held.dataset.map, form, { multipart: true, more, failed: (notice) => isCurrent() && showFailure(notice) });
    const page = response && (await pageIn(response));
    if (!page || !isCurrent()) return;
    swapIn(page);
    // The tool has this data field already.
    if (!report.querySelector("[data-save]")) picked = "";
  }

  const applySoon = whenTypingPauses(apply, () => {}, 250);
  form.addEventListener("input", ({ target }) => MAPPING_FIELDS.includes(target.name) && applySoon());
  addEventListener("beforeunload", (event) => picked && event.preventDefault());

  return {
    afterTest: () => picked && apply(),

    async use(path) {
      if (input) {
        input.value = path;
        announceChange(input);
      } else picked = path;
      await apply();
      report.scrollIntoView({ block: "start" });
      report.querySelector("[data-save]")?.focus({ preventScroll: true });
    },

    async save(button) {
      button.disabled = true;
      const more = { picked: button.value, based_on: button.dataset.basedOn };
      // After a conflict, the result is shown for the tool as it is now, and can be saved again.
      const failed = (notice) => apply().then(() => showFailure(notice));
      const response = await ask(button.dataset.save, form, { more, failed });
      button.disabled = false;
      if (!response) return;
      picked = "";
      swapIn(await pageIn(response));
    },
  };
}
