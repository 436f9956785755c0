import { ask, whenTypingPauses } from "./server.js";

/** Keeps the list of values that may be secrets in step with the form. */
export function guesses(list) {
  const form = list.closest("form");
  let shown;
  const show = (html) => {
    if (html === shown) return;
    const [isOpen, focused] = [list.querySelector("details")?.open, document.activeElement.name];
    list.innerHTML = shown = html;
    list.querySelector("details")?.toggleAttribute("open", Boolean(isOpen));
    [...list.querySelectorAll("select")].find((select) => select.name === focused)?.focus();
  };
  const update = whenTypingPauses(async () => (await ask(list.dataset.guesses, form))?.text(), show, 250);
  form.addEventListener("input", ({ target }) => target.closest("[data-arguments]") || update());
}
