// The form that starts a run: files add up as they are dropped, and typed text outlives a reload.

const chosen = new WeakMap();

function setFiles(input, files) {
  const transfer = new DataTransfer();
  files.forEach((file) => transfer.items.add(file));
  input.files = transfer.files;
  chosen.set(input, files);
  const field = input.closest("[data-uploads]");
  field.querySelector("[data-chosen]").replaceChildren(...files.map((file) => row(input, file, field.dataset.remove)));
  const inputs = [...input.form.querySelectorAll("input[type=file]")];
  const all = inputs.flatMap((each) => [...each.files]);
  const { mostBytes, mostFiles, tooMuch } = input.form.dataset;
  const isTooMuch = all.length > mostFiles || all.reduce((sum, file) => sum + file.size + 1000, 2 ** 18) > mostBytes;
  inputs.forEach((each) => each.setCustomValidity(isTooMuch && each === input ? tooMuch : ""));
}

function row(input, file, removeText) {
  const [item, name, size, remove] = ["li", "span", "small", "button"].map((tag) => document.createElement(tag));
  name.textContent = file.name;
  size.textContent = file.size < 2 ** 20 ? `${Math.ceil(file.size / 1024)} KB` : `${(file.size / 2 ** 20).toFixed(1)} MB`;
  Object.assign(remove, { type: "button", className: "plain", textContent: "✕", ariaLabel: `${removeText} ${file.name}` });
  remove.onclick = () => {
    setFiles(input, chosen.get(input).filter((other) => other !== file));
    input.focus();
  };
  item.append(name, size, remove);
  return item;
}

function addFiles(input, files) {
  const known = chosen.get(input) ?? [];
  const isKnown = (file) => known.some((k) => ["name", "size", "lastModified"].every((part) => k[part] === file[part]));
  setFiles(input, [...known, ...files.filter((file) => !isKnown(file))]);
}

// A folder's name often says whose bid it holds, so it goes into the name of each file below the one that was dropped.
async function filesIn(entry, prefix) {
  if (/^(\.|~\$|thumbs\.db$|desktop\.ini$|__macosx$)/i.test(entry.name)) return [];
  if (entry.isFile) {
    const file = await new Promise((done, failed) => entry.file(done, failed));
    return [new File([file], prefix + file.name, { lastModified: file.lastModified })];
  }
  const reader = entry.createReader();
  const files = [];
  for (let batch; (batch = await new Promise((done, failed) => reader.readEntries(done, failed))).length; ) {
    for (const inner of batch) files.push(...(await filesIn(inner, `${prefix}${entry.name}_`)));
  }
  return files;
}

document.addEventListener("change", ({ target }) => target.type === "file" && addFiles(target, [...target.files]));

for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, async (event) => {
    const zone = event.target.closest?.(".drop") ?? document.querySelector(".drop");
    if (!zone || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.toggle("over", name === "dragover");
    if (name !== "drop") return;
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const found = items.map((item) => (item.webkitGetAsEntry()?.isDirectory ? filesIn(item.webkitGetAsEntry(), "") : [item.getAsFile()]));
    addFiles(zone.querySelector("input"), (await Promise.all(found)).flat());
  });
}

const draft = document.querySelector("form[data-draft]");
if (draft) {
  const key = `draft ${draft.getAttribute("action")}`;
  const fields = [...draft.querySelectorAll("[name]:not([type=file])")];
  const isTicked = (field) => ["checkbox", "radio"].includes(field.type);
  const id = (field) => (isTicked(field) ? `${field.name}=${field.value}` : field.name);
  const saved = JSON.parse(sessionStorage.getItem(key) ?? "{}");
  for (const field of fields) if (id(field) in saved) field[isTicked(field) ? "checked" : "value"] = saved[id(field)];
  draft.addEventListener("input", () => {
    const values = fields.map((field) => [id(field), isTicked(field) ? field.checked : field.value]);
    sessionStorage.setItem(key, JSON.stringify(Object.fromEntries(values)));
  });
  draft.addEventListener("submit", () => sessionStorage.removeItem(key));
}

// A second click during a long upload would start a second run.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.mostBytes) return;
  if (form.ariaBusy) event.preventDefault();
  form.ariaBusy = "true";
});
addEventListener("pageshow", () => document.querySelector("[data-most-bytes]")?.removeAttribute("aria-busy"));
