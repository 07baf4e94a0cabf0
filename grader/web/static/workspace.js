// The exercise's form works without this. It adds the editor, the draft, and the verdict in place.

import { watch } from "./site.js";

const SAVE_AFTER_MS = 1000;
const RETRY_SAVE_MS = 5000;
const MOST_KEEPALIVE_BYTES = 50_000; // a browser allows 64 KiB in a request that outlives its page
const MOST_FILES = 1000;
// The server drops these too, but they could make a folder too large to send.
const CLUTTER = /\/(\.[^/]*|node_modules|__pycache__|venv|site-packages|cmake-build-[^/]*|target\/(debug|release))\//;
const RUNS = ["submit", "samples", "input"];

const form = document.getElementById("work");
const fields = form.elements;
const refusal = document.getElementById("refusal");
const useSmallest = document.getElementById("use-smallest");
const button = (action) => form.querySelector(`button[value=${action}]`);

const code = fields.code; // missing while the page shows a project or a notebook
const pickers = [fields.file, fields.folder];

let savedText = code?.value;
let saving = Promise.resolve();
let saveTimer;
let saveFailed = false;
let sending = false;
let leaving = false;
let watched = 0;

function startEditor() {
  ace.config.set("useStrictCSP", true);
  ace.config.set("basePath", "/static/ace/src");
  const place = document.createElement("div");
  code.after(place);
  const editor = ace.edit(place, {
    value: code.value,
    mode: ace.require("ace/ext/modelist").getModeForPath(form.dataset.file).mode,
    theme: { cssClass: "ace-grader" },
    useWorker: false,
    showPrintMargin: false,
    showFoldWidgets: false,
    newLineMode: "unix",
    enableKeyboardAccessibility: true,
    textInputAriaLabel: code.ariaLabel,
  });
  editor.renderer.setPadding(8);
  editor.on("change", () => {
    code.value = editor.getValue();
    saveSoon(SAVE_AFTER_MS);
  });
  editor.commands.addCommands([
    { name: "try", bindKey: { win: "Ctrl-Enter", mac: "Cmd-Enter|Ctrl-Enter" }, exec: () => button("samples")?.click() },
    { name: "save", bindKey: { win: "Ctrl-S", mac: "Cmd-S" }, exec: () => saveSoon(0) },
  ]);
  code.hidden = true;
}

// Resolves to the server's answer, or to null when there was none.
async function post(action, keepalive = false) {
  const body = new FormData(form);
  body.set("do", action);
  for (const picker of pickers) body.delete(picker.name);
  // The lists may already name the language that the page is about to switch to.
  body.set("language", fields.was_language.value);
  body.set("style", fields.was_style.value);
  try {
    const headers = { Accept: "application/json" };
    const answer = await fetch(location.pathname, { method: "POST", body, headers, keepalive });
    return answer.status === 413 ? { error: { message: form.dataset.large } } : await answer.json();
  } catch {
    return null;
  }
}

function saveSoon(delay) {
  clearTimeout(saveTimer);
  if (!saveFailed) fields.saved.value = "";
  // One at a time, so that an older text cannot arrive after a newer one.
  saveTimer = setTimeout(() => (saving = saving.then(save)), delay);
}

async function save() {
  const text = code.value;
  if (leaving) return;
  const answer = await post("save");
  saveFailed = !answer || Boolean(answer.error);
  if (saveFailed) saveSoon(RETRY_SAVE_MS);
  else savedText = text;
  fields.saved.value = saveFailed ? form.dataset.unsaved : form.dataset.saved;
  fields.saved.title = answer?.error?.message ?? "";
  fields.saved.classList.toggle("failed", saveFailed);
}

async function run(action) {
  if (sending) return;
  sending = true;
  refusal.hidden = true;
  const answer = await post(action);
  sending = false;
  if (answer?.url) {
    // Only now: a request whose answer was lost must be repeated under the same key.
    fields.key.value = answer.key;
    follow(`${answer.url}/panel`, true);
  } else {
    refuse(answer?.error?.message ?? form.dataset.offline);
  }
}

function refuse(message) {
  refusal.textContent = message;
  refusal.hidden = false;
  refusal.scrollIntoView({ block: "nearest" });
}

// A request that is too large would be refused whole, with the editor's text in it.
function upload(picker) {
  const files = [...picker.files].filter((file) => !CLUTTER.test(file.webkitRelativePath));
  const size = files.reduce((sum, file) => sum + file.size + 500, new Blob([code?.value]).size);
  if (files.length >= MOST_FILES || size > form.dataset.mostBytes) {
    picker.value = "";
    return refuse(form.dataset.large);
  }
  const kept = new DataTransfer();
  for (const file of files) kept.items.add(file);
  picker.files = kept.files;
  form.requestSubmit(button("upload"));
}

async function follow(url, reveal) {
  const mine = ++watched;
  let shown = "";
  for await (const panel of watch(url)) {
    if (mine !== watched) return;
    if (panel.outerHTML === shown) continue;
    const news = !shown || !panel.dataset.poll;
    shown = panel.outerHTML;
    document.getElementById("panel").replaceWith(panel);
    const card = panel.querySelector(".verdict");
    document.getElementById("announcement").textContent = card.querySelector("header").textContent;
    // Not from under someone who has gone back to typing.
    const typing = document.activeElement.matches("textarea");
    if (reveal && news) (typing ? card.firstElementChild : card).scrollIntoView({ block: "nearest" });
    offerSmallest();
  }
}

function offerSmallest() {
  if (useSmallest) useSmallest.hidden = !document.getElementById("smallest");
}

form.addEventListener("submit", (event) => {
  const action = event.submitter?.value;
  if (RUNS.includes(action) && !pickers.some((picker) => picker.value)) {
    event.preventDefault();
    run(action);
  } else {
    leaving = true;
  }
});
form.addEventListener("change", ({ target }) => {
  if (target.matches("select")) form.requestSubmit(button("switch"));
  if (pickers.includes(target) && target.value) upload(target);
});
code?.addEventListener("input", () => saveSoon(SAVE_AFTER_MS));
useSmallest?.addEventListener("click", () => {
  fields.input.value = document.getElementById("smallest").dataset.input;
});
addEventListener("beforeunload", (event) => {
  if (leaving || code?.value === savedText) return;
  const size = new Blob([code.value, fields.input?.value ?? ""]).size;
  if (saveFailed || size > MOST_KEEPALIVE_BYTES) event.preventDefault();
  else post("save", true);
});
addEventListener("pageshow", () => (leaving = false));

if (code && window.ace) startEditor();
offerSmallest();
const pending = document.getElementById("panel").dataset.poll;
if (pending) follow(pending, false);
