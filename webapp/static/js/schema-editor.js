// Rows over a textarea of JSON. The textarea is what is sent, and is rewritten only when a row is edited.
import { announceChange } from "./forms.js";
import { Row } from "./schema-model.js";

export function schemaEditor(section) {
  const textarea = section.querySelector("textarea");
  const view = section.querySelector("[data-rows-view]");
  const template = document.getElementById("schema-row");
  let root;

  function save() {
    textarea.value = root.isBlank ? "" : JSON.stringify(root, null, 2);
    announceChange(textarea);
  }

  function showChildren(parent, container) {
    const [list, add] = container.children;
    list.replaceChildren(...parent.children.map((row) => rowElement(row, parent)));
    add.onclick = () => {
      parent.children.push(new Row());
      list.append(rowElement(parent.children.at(-1), parent));
      list.lastElementChild.querySelector("input").focus();
    };
  }

  function rowElement(row, parent) {
    const element = template.content.firstElementChild.cloneNode(true);
    const [controls, more, nested] = element.children;
    const parts = Object.fromEntries([...controls.querySelectorAll("[data-part]")].map((input) => [input.dataset.part, input]));
    const showsPlace = parent === root && Boolean(section.dataset.schemaEditor);
    const showStructure = () => {
      nested.hidden = nested.disabled = !row.nests;
      parts.enum.disabled = !row.takesValues;
      parts.default.placeholder = parts.default.ariaLabel = row.need === "fixed" ? template.dataset.fixed : template.dataset.default;
      // Only text can be fixed as empty.
      parts.default.required = row.need === "fixed" && !["string", ""].includes(row.type);
      const hidden = row.hiddenKeywords(showsPlace);
      more.textContent = hidden.length ? `${template.dataset.more} ${hidden.join(", ")}` : "";
    };

    for (const [name, input] of Object.entries(parts)) input.value = row[name];
    parts.place.hidden = !showsPlace;
    controls.addEventListener("input", ({ target }) => {
      row[target.dataset.part] = target.dataset.part === "name" ? target.value.trim() : target.value;
      // "7" means something else under the new type.
      if (target === parts.type) {
        row.enum = row.takesValues ? parts.enum.value : "";
        if (parts.default.value) row.default = parts.default.value;
      }
      if (target === parts.need) parts.default.value = row.default;
      showStructure();
      checkNames(element.parentElement);
      save();
    });
    // As in the inputs beside it. A stray line break would be sent to the API with every call.
    parts.default.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      textarea.form.requestSubmit();
    });
    controls.querySelector("[data-remove]").addEventListener("click", () => {
      const list = element.parentElement;
      parent.children.splice(parent.children.indexOf(row), 1);
      element.remove();
      list.nextElementSibling.focus();
      checkNames(list);
      save();
    });
    showStructure();
    showChildren(row, nested);
    return element;
  }

  /** JSON cannot hold two properties of one name, or one of none, so the server would never see those rows. */
  function checkNames(list) {
    const seen = new Set();
    for (const element of list.children) {
      const [name, ...others] = element.firstElementChild.querySelectorAll("input, textarea");
      const text = name.value.trim();
      const unnamed = !text && (others.some((input) => input.value) || element.querySelector("li"));
      name.setCustomValidity(text && seen.has(text) ? template.dataset.duplicate : unnamed ? template.dataset.unnamed : "");
      name.classList.toggle("is-invalid", !name.validity.valid);
      seen.add(text);
    }
  }

  function switchTo(mode) {
    if ([...view.querySelectorAll("input")].some((input) => !input.reportValidity())) return;
    let showsRows = mode === "rows";
    try {
      if (showsRows) showChildren((root = Row.of(textarea.value)), view);
    } catch {
      showsRows = false;
    }
    [view.hidden, textarea.hidden] = [!showsRows, showsRows];
    section.querySelector("[data-json-only]").hidden = showsRows || mode === "json";
    for (const button of section.querySelectorAll("[data-mode]")) {
      button.setAttribute("aria-pressed", (button.dataset.mode === "rows") === showsRows);
    }
  }

  for (const button of section.querySelectorAll("[data-mode]")) button.addEventListener("click", () => switchTo(button.dataset.mode));
  switchTo("rows");
}
