// The tool picker: the server's matches on one side, and on the other the chosen tools, which are what is sent.
import { announceChange } from "./forms.js";
import { ask, whenTypingPauses } from "./server.js";

export function picker(section) {
  const [search, choices, chosen] = ["[type=search]", "[data-choices]", "[data-chosen]"].map((each) => section.querySelector(each));
  const rows = new Map([...chosen.children].map((row) => [row.querySelector("input").value, row]));

  function choose(id, name, wanted) {
    if (!wanted) {
      rows.get(id)?.remove();
      rows.delete(id);
    } else if (!rows.has(id)) {
      const row = section.querySelector("template").content.firstElementChild.cloneNode(true);
      row.querySelector("input").value = id;
      for (const label of row.querySelectorAll("[data-name]")) label.textContent = name;
      rows.set(id, chosen.appendChild(row));
    }
  }

  function show() {
    for (const box of choices.querySelectorAll("input")) box.checked = rows.has(box.value);
    section.querySelector("[data-count]").textContent = rows.size;
  }

  const failed = (notice) => choices.replaceChildren(notice);
  const load = whenTypingPauses(
    async () => (await ask(`${section.dataset.picker}?${new URLSearchParams({ q: search.value })}`, null, { failed }))?.text(),
    (html) => {
      choices.innerHTML = html;
      show();
    },
  );
  search.addEventListener("input", load);
  search.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && event.preventDefault());
  choices.addEventListener("input", ({ target }) => {
    choose(target.value, target.dataset.name, target.checked);
    show();
  });
  section.addEventListener("click", ({ target }) => {
    if (target.closest("[data-add-all]")) {
      for (const box of choices.querySelectorAll("input:enabled")) choose(box.value, box.dataset.name, true);
    } else if (target.closest("[data-remove]")) {
      const row = target.closest("li");
      ((row.nextElementSibling ?? row.previousElementSibling)?.querySelector("button") ?? search).focus();
      choose(row.querySelector("input").value, "", false);
    } else return;
    show();
    announceChange(section);
  });
  show();
  load();
}
