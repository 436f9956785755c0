// The test panel, on a tool's page and beside its form.
import { announceChange } from "./forms.js";
import { ask } from "./server.js";

export function connectionTest(panel) {
  const form = panel.closest("form");
  const [button, report] = [panel.querySelector("[data-send]"), panel.querySelector("[data-report]")];

  async function send(event) {
    event.preventDefault();
    if (button.ariaBusy === "true") return;
    button.ariaBusy = "true";
    form.dispatchEvent(new Event("connection-test"));
    const response = await ask(panel.dataset.connectionTest, form, { failed: (notice) => report.replaceChildren(notice) });
    if (response) report.innerHTML = await response.text();
    button.ariaBusy = "false";
  }

  function offer(key) {
    const bar = report.querySelector("[data-offer]");
    report.querySelector("[aria-current]")?.removeAttribute("aria-current");
    key.ariaCurrent = "true";
    bar.querySelector("code").textContent = key.dataset.path;
    bar.hidden = false;
  }

  function use(path) {
    const input = form.elements.data_field;
    if (!input) return location.assign(`${panel.dataset.edit}?${new URLSearchParams({ data_field: path })}#data_field`);
    input.value = path;
    input.focus();
    announceChange(input);
  }

  button.addEventListener("click", send);
  // In the tool's form, Enter would otherwise save it.
  panel.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && event.target.matches("input") && send(event));
  report.addEventListener("click", ({ target }) => {
    if (target.matches(".tree-fold")) target.ariaExpanded = String(target.ariaExpanded !== "true");
    else if (target.matches("[data-path]")) offer(target);
    else if (target.matches("[data-use-path]")) use(target.previousElementSibling.textContent);
  });
  if (location.hash === "#test") (panel.querySelector("input:not([type=hidden]), select, textarea") ?? button).focus();
}
