// The values of each sample in the import preview: fixed, required or optional. The choices go in the field `values`.

export function sampleValues(form) {
  const copy = (name) => form.querySelector(`[data-${name}]`).content.firstElementChild.cloneNode(true);
  const choices = new Map();
  // By operation. They outlive each new preview, and so keep what was typed.
  const editors = new Map();
  let samples = {};

  function row(operation, { name, place, mode, canBeOptional, value }) {
    const element = copy("value-row");
    const [select, text] = element.querySelectorAll("select, textarea");
    element.querySelector("[data-name]").textContent = name;
    element.querySelector("[data-place]").textContent = place;
    for (const control of [select, text]) control.ariaLabel = `${control.ariaLabel}: ${name}`;
    if (!canBeOptional) select.querySelector("[value=optional]").remove();
    select.value = mode;
    text.value = value;
    const shown = text.value;
    // In a value of one line, Enter is a habit and not a line break. Shift+Enter still makes one.
    text.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.shiftKey && !event.isComposing && !text.value.includes("\n")) event.preventDefault();
    });
    element.addEventListener("input", () => {
      const choice = { mode: select.value, ...(text.value !== shown && { value: text.value }) };
      choices.set(operation, { ...choices.get(operation), [name]: choice });
      form.elements.values.value = JSON.stringify(Object.fromEntries(choices));
    });
    return element;
  }

  /** An editor is built when it is first opened, as a collection may have thousands of values. */
  function build({ target: details }) {
    const operation = details.closest("[data-operation]")?.dataset.operation;
    if (operation === undefined || editors.has(operation)) return;
    details.append(copy("value-hint"), ...samples[operation].map((sample) => row(operation, sample)));
    editors.set(operation, details);
  }

  form.addEventListener("toggle", build, true);
  form.elements.values.value = "";

  /** Call with the rows of each new preview. */
  return (rows, values) => {
    samples = values;
    for (const each of rows) {
      const editor = editors.get(each.dataset.operation);
      if (!editor) continue;
      each.querySelector("details")?.remove();
      each.append(editor);
    }
  };
}
