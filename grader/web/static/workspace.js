// The exercise's form works without this. It adds the editor, the drafts, and the verdict in place.

import { Draft, drafts, news, saveAll, saveIn, sendOtherCopies } from "./drafts.js";
import { startEditor } from "./editor.js";
import { post } from "./session.js";
import { watch } from "./site.js";

const DOUBLE_CLICK_MS = 2000;
const MOST_FILES = 1000;
// The server drops these too, but they could make a folder too large to send.
const CLUTTER = /\/(\.[^/]*|node_modules|__pycache__|venv|site-packages|cmake-build-[^/]*|target\/(debug|release))\//;
const RUNS = ["submit", "samples", "input"];

const byId = (id) => document.getElementById(id);
const form = byId("work");
const fields = form.elements;
const button = (action) => form.querySelector(`button[value=${action}]`);
const attached = fields.attached?.value ?? "";
const inputs = [...form.querySelectorAll(".own-input [data-input]")];

// The form is in use before this script arrives. Or the page answers a plain form, whose text was not saved.
const isChanged = (field) => field.value !== field.defaultValue;
const early = fields.code && (isChanged(fields.code) || form.dataset.refused) ? fields.code.value : null;

const sheets = JSON.parse(byId("sheets").textContent).map(({ slot, style, file, text, version }) => {
  const place = attached ? { attached, was_path: file } : { language: slot, style };
  const isInBox = attached ? file === fields.was_path.value : slot === fields.was_language.value && style === fields.was_style.value;
  const typed = isInBox && early !== null && early !== text && { code: early };
  return Object.assign(new Draft(`${attached} ${slot} ${style}`, { ...place, code: text, version }, typed), { file });
});
const inputValues = () => Object.fromEntries(inputs.map((input) => [input.name, input.value]));
const ownInput = new Draft("input", inputValues(), inputs.some(isChanged) && inputValues());

let sheet; // the one in the editor; none while the page shows a notebook
let sending = false;
let lastRun = {};
let watched = 0;

const editor =
  fields.code &&
  startEditor(fields.code, {
    onEdit: (code) => sheet.edit({ code }),
    onTry: () => button("samples")?.click(),
    onSave: () => saveIn(0),
  });

// Without the server, so that it works offline and the list keeps the focus.
function showChosen() {
  const offered = sheets.filter((each) => (attached ? each.file === fields.path.value : each.fields.language === fields.language.value));
  sheet = offered.find((each) => each.fields.style === fields.style?.value) ?? offered[0];
  const { language, style, was_path: path } = sheet.fields;
  if (fields.style) {
    fields.style.value = style;
    fields.style.hidden = offered.length < 2;
  }
  for (const each of document.querySelectorAll("[data-limits]")) each.hidden = each.dataset.limits !== language;
  if (fields.input_as?.dataset.either !== undefined) fields.input_as.value = style === "function" ? "arguments" : "text";
  for (const each of form.querySelectorAll("[data-input-as]")) each.hidden = each.dataset.inputAs !== fields.input_as.value;
  editor.show(sheet);
  return new URLSearchParams(attached ? { path } : { language, style });
}

function why(answer) {
  const own = { 401: form.dataset.signedOut, 413: answer.error?.message ?? form.dataset.large }[answer.status];
  return own ?? answer.error?.message ?? answer.question?.message ?? form.dataset.offline;
}

function showState() {
  const failed = drafts.find((draft) => draft.unsaved && draft.failure && !draft.conflict);
  const conflicted = sheets.find((each) => each.conflict);
  const isSaved = !conflicted && !drafts.some((draft) => draft.unsaved);
  const failure = failed?.hasCopy ? form.dataset.keptHere : form.dataset.unsaved;
  fields.saved.value = failed ? failure : isSaved ? form.dataset.saved : "";
  fields.saved.title = failed?.failure.status ? why(failed.failure) : "";
  fields.saved.classList.toggle("failed", Boolean(failed));
  byId("conflict").hidden = !conflicted;
  if (conflicted) byId("other-name").textContent = conflicted.file;
  if (conflicted) byId("other-text").textContent = conflicted.conflict.other.text;
}

function refuse(answer) {
  const notice = byId(answer.other ? "conflict" : "refusal");
  if (!answer.other) notice.firstElementChild.textContent = why(answer);
  byId("sign-in").hidden = answer.status !== 401;
  notice.hidden = false;
  notice.scrollIntoView({ block: "nearest" });
}

// Resolves to the answer if the server did it, after any question that it asked.
async function request(send, needsAllSaved) {
  if (sending) return;
  sending = true;
  form.ariaBusy = true;
  byId("refusal").hidden = true;
  const unsaved = needsAllSaved && (await saveAll());
  let answer = unsaved ? (unsaved.conflict ?? unsaved.failure) : await send("");
  const isAsked = answer.question && !answer.other;
  if (isAsked) answer = confirm(answer.question.message) && (await send(answer.question.topic));
  sending = false;
  form.ariaBusy = false;
  if (answer.url) return answer;
  if (answer) refuse(answer);
}

async function run(action) {
  const own = action === "input" ? { ...inputValues(), input_as: fields.input_as.value } : {};
  const what = JSON.stringify([action, own, attached ? sheets.map((each) => each.fields.code) : [sheet.id, sheet.fields.code]]);
  if (what === lastRun.what && (lastRun.waiting || Date.now() - lastRun.time < DOUBLE_CLICK_MS)) return;
  const send = (sure) => {
    const values = { ...own, do: action, key: fields.key.value, attached, sure };
    return sheet ? sheet.send(values) : post(location.pathname, values);
  };
  const answer = await request(send, Boolean(attached));
  if (!answer) return;
  // Only now: a request whose answer was lost must be repeated under the same key.
  fields.key.value = answer.key;
  lastRun = { what, time: Date.now(), waiting: true };
  follow(`${answer.url}/panel`, true);
}

// For whatever replaces the work on the server. The page is then loaded again.
async function change(values, files) {
  const { language = "", style = "", was_path = "" } = sheet?.fields ?? {};
  const send = (sure) => post(location.pathname, { language, style, was_path, attached, sure, ...values }, { files });
  const answer = await request(send, true);
  if (answer) location.assign(answer.url);
}

function upload(picker) {
  const files = [...picker.files].filter((file) => !CLUTTER.test(file.webkitRelativePath));
  const size = files.reduce((sum, file) => sum + file.size + 500, 0);
  picker.value = "";
  if (files.length >= MOST_FILES || size > form.dataset.mostBytes) refuse({ status: 413 });
  else change({ do: "upload" }, files);
}

async function follow(url, reveal) {
  const mine = ++watched;
  let shown = "";
  for await (const panel of watch(url)) {
    if (mine !== watched) return;
    if (panel.outerHTML === shown) continue;
    const isNews = !shown || panel.dataset.stage !== byId("panel").dataset.stage;
    shown = panel.outerHTML;
    lastRun.waiting = panel.dataset.stage === "waiting";
    byId("panel").replaceWith(panel);
    const card = panel.querySelector(".verdict");
    byId("announcement").textContent = card.querySelector("header").textContent;
    takeFromPanel();
    // Not from under someone who has gone back to typing.
    const typing = document.activeElement.matches("textarea, input");
    if (reveal && isNews) (typing ? card.firstElementChild : card).scrollIntoView({ block: "nearest" });
  }
  lastRun.waiting = false;
}

function takeFromPanel() {
  const { content, dataset } = byId("for-editor");
  byId("stakes").replaceChildren(content.cloneNode(true));
  button("submit").disabled = Boolean(byId("stakes").querySelector(".obstacle"));
  if (byId("use-smallest")) byId("use-smallest").hidden = !JSON.parse(dataset.failing);
  editor?.mark(JSON.parse(dataset.marks).map(([file, line, text, why]) => ({ file, line, text, why })));
}

function fillInput(values) {
  inputs.forEach((input, at) => (input.value = values[at] ?? ""));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { name, value } = event.submitter;
  if (RUNS.includes(value)) run(value);
  else change({ [name]: value, name: fields.name?.value ?? "" });
});
form.addEventListener("change", ({ target }) => {
  if (target.matches("select")) history.replaceState(null, "", `?${showChosen()}`);
  if (target.type === "file" && target.value) upload(target);
});
form.addEventListener("input", ({ target }) => inputs.includes(target) && ownInput.edit(inputValues()));
// Enter in a field presses the button beside it, and not the form's first.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("details input")) return;
  event.preventDefault();
  event.target.closest("details").querySelector("button").click();
});
byId("use-smallest")?.addEventListener("click", () => {
  fillInput(JSON.parse(byId("for-editor").dataset.failing));
  ownInput.edit(inputValues());
});
byId("conflict").addEventListener("click", async ({ target }) => {
  const conflicted = sheets.find((each) => each.conflict);
  if (!target.matches("button") || !conflicted) return;
  await (target.value === "mine" ? conflicted.send({ do: "save", sure: "draft" }) : conflicted.takeTheOther());
  editor.show(sheet);
  saveIn(0);
});
news.addEventListener("change", showState);

if (editor) showChosen();
if (ownInput.unsaved) {
  fillInput(inputs.map((input) => ownInput.fields[input.name]));
  form.querySelector(".own-input")?.setAttribute("open", "");
}
takeFromPanel();
sendOtherCopies();
for (const picker of form.querySelectorAll("[type=file]")) if (picker.value) upload(picker);
if (byId("panel").dataset.poll) follow(byId("panel").dataset.poll, false);
