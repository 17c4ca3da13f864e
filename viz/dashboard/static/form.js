// Labelled controls, made from the descriptions in kit.py.
import { h } from "./dom.js";
import { DOUBLE_MS } from "./presses.js";
import { recall, store } from "./storage.js";

let nextId = 0;
const chosenFiles = new Map(); // of drafts. They outlast a visit to another panel or page, but not a reload.

export function render({ model, el }) {
  const problem = h("p.problem", { role: "alert" });
  const button = h("button.button.primary", { type: "submit" });
  const form = h("form.form", { novalidate: true, onsubmit: submit }, problem, button);
  let rows = [];
  let shape = "";
  let latest = { text: "", time: -Infinity }; // the last submission
  const setWaiting = (isWaiting) => button.setAttribute("aria-disabled", isWaiting);
  el.append(form);

  function update() {
    const fields = model.get("fields");
    const newShape = JSON.stringify(fields.map(({ value, hidden, placeholder, ...rest }) => rest));
    const isNew = newShape !== shape;
    if (isNew) build(fields);
    shape = newShape;
    fields.forEach((field, number) => rows[number].update(field));
    if (isNew && model.get("draft")) fields.forEach((_, number) => keepDraft(model, number, rows[number].input));
    for (const fold of form.querySelectorAll("details"))
      fold.hidden = !fold.querySelector(".field:not([hidden])");
    button.textContent = model.get("button");
    button.hidden = !model.get("button");
  }

  function build(fields) {
    const changed = (name, value) => model.send({ event: "change", values: { [name]: value }, files: [] });
    const focused = form.contains(document.activeElement) && document.activeElement.name;
    rows = fields.map((field) => makeRow(field, changed));
    const fresh = document.createDocumentFragment();
    const folds = new Map([["", fresh]]);
    const more = h("details", {}, h("summary", {}, "More settings"));
    fields.forEach(({ fold }, number) => {
      if (!folds.has(fold)) folds.set(fold, more.appendChild(h("details", {}, h("summary", {}, fold))));
      folds.get(fold).append(rows[number].element);
    });
    // The button stays in place, or a press that is under way would be lost.
    while (form.firstChild !== problem) form.firstChild.remove();
    form.prepend(fresh, ...(folds.size > 1 ? [more] : []));
    if (focused) form.elements[focused]?.focus();
  }

  async function submit(event) {
    event.preventDefault();
    const shown = rows.filter((row) => !row.element.hidden).map((row) => row.input);
    // The same again, at once or before the server has answered, is the same intent.
    const text = JSON.stringify(shown.map((input) => [textOf(input), input.files?.[0]?.size, input.files?.[0]?.lastModified]));
    const isSoon = button.getAttribute("aria-disabled") === "true" || event.timeStamp - latest.time < DOUBLE_MS;
    if (text === latest.text && isSoon) return;
    latest = { text, time: event.timeStamp };
    const chosen = shown.filter((input) => input.files?.length);
    const most = model.get("most_bytes");
    const large = chosen.find((input) => input.files[0].size > most);
    problem.textContent = large
      ? `${large.files[0].name} is over ${most / 1e6} MB, the limit for an upload.`
      : "";
    if (large) return;
    setWaiting(true);
    try {
      const buffers = await Promise.all(chosen.map((input) => input.files[0].arrayBuffer()));
      const values = Object.fromEntries(
        shown.filter((i) => i.type !== "file").map((i) => [i.name, textOf(i)]),
      );
      const files = chosen.map((input) => [input.name, input.files[0].name]);
      model.send({ event: "submit", values, files }, undefined, buffers);
    } catch {
      setWaiting(false);
      problem.textContent = "The file could not be read. If it has changed, choose it again.";
    }
  }

  model.on("msg:custom", () => setWaiting(false));
  model.on("change:fields", update);
  model.on("change:button", update);
  update();
}

/** Put back what was typed or chosen before, unless the page has since given the field another value. */
function keepDraft(model, number, input) {
  const name = `draft ${model.get("draft")} ${input.name}`;
  const given = () => model.get("fields")[number].value;
  if (input.type === "file") {
    if (chosenFiles.has(name)) input.files = chosenFiles.get(name).files;
    chosenFiles.set(name, input);
  } else {
    const [then, typed] = recall(name, []);
    if (then === given() && input.type === "checkbox") input.checked = typed === "on";
    else if (then === given() && (!input.options || [...input.options].some(({ value }) => value === typed)))
      input.value = typed;
    input.addEventListener("input", () => store(name, [given(), textOf(input)]));
  }
  input.dispatchEvent(new Event("change"));
}

const textOf = (input) => (input.type === "checkbox" ? (input.checked ? "on" : "off") : input.value);

function makeInput(field, attributes) {
  if (field.kind === "lines") return h("textarea", { ...attributes, rows: 6 });
  if (field.kind === "choice") {
    return h(
      "select",
      attributes,
      field.choices.map(([value, label]) => h("option", { value }, label)),
    );
  }
  const type = { switch: "checkbox", file: "file" }[field.kind] ?? "text";
  return h("input", { ...attributes, type, autocomplete: "off", spellcheck: "false" });
}

function removeButton(input, label) {
  const onclick = () => ((input.value = ""), (button.hidden = true), input.focus());
  const button = h("button.link", { type: "button", hidden: true, onclick }, "Remove this file");
  button.setAttribute("aria-description", label);
  input.addEventListener("change", () => (button.hidden = !input.files.length));
  return button;
}

function makeRow(field, changed) {
  const id = `field-${nextId++}`;
  const input = makeInput(field, { id, name: field.name, "aria-description": field.help || null });
  const slider =
    field.kind === "share" &&
    h("input", { type: "range", min: 0, max: 1, step: 0.01, tabindex: -1, "aria-hidden": "true" });
  const label = h("label", { for: id, "data-tip": field.help || null }, field.label);
  const element = h(`div.field.${field.kind}`, {}, label, slider, input);
  if (field.kind === "file") element.append(removeButton(input, field.label));
  const sent = []; // the server echoes each change, and a late echo must not undo later typing
  let given;
  const report = () => {
    sent.push(textOf(input));
    changed(field.name, textOf(input));
  };
  const moveSlider = () => slider && (slider.value = input.value || input.placeholder);
  if (field.kind !== "file") input.addEventListener("input", () => (moveSlider(), report()));
  if (slider) {
    slider.addEventListener("input", () => (input.value = slider.value));
    slider.addEventListener("change", report);
  }

  function update({ value, hidden, placeholder }) {
    element.hidden = hidden;
    input.placeholder = placeholder;
    if (value !== given && field.kind !== "file") {
      given = value;
      const echo = sent.indexOf(value);
      sent.splice(0, echo < 0 ? sent.length : echo + 1);
      if (echo < 0 && field.kind === "switch") input.checked = value === "on";
      else if (echo < 0 && (value || field.kind !== "choice" || field.choices.some(([v]) => !v)))
        input.value = value;
    }
    moveSlider();
  }
  return { element, input, update };
}
