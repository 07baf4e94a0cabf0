// Keeps what is typed: in this browser at once, and on the server a moment later.

import { copies, post } from "./session.js";

const SAVE_AFTER_MS = 1000;
const RETRY_MS = 5000;
const MOST_KEEPALIVE_BYTES = 50_000; // a browser allows 64 KiB in requests that outlive their page
const MOST_VERSIONS = 100;

const url = location.pathname;
const random = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const tab = random();

let queue = Promise.resolve();
let timer;
let signedOut = false;

export const drafts = [];
export const news = new EventTarget(); // "change": a draft's state has changed

// One request at a time, so that an older text cannot arrive after a newer one.
const inTurn = (task) => (queue = queue.then(task, task));

export class Draft {
  unsaved = false;
  failure = null; // the answer to a save that failed
  conflict = null; // the answer that tells of another text on the server

  // `fields` are those of the form that saves it, and `typed` those that are newer than the server's.
  constructor(id, fields, typed) {
    Object.assign(this, { id, fields });
    const copy = copies.all().find((each) => each.url === url && each.id === id);
    // A copy then goes to the server as another tab's would, and the student gets to choose.
    if (typed) this.edit(typed);
    else if (copy) {
      copies.put(copy.name, null);
      this.edit(copy.fields);
    }
    drafts.push(this);
  }

  edit(fields) {
    this.fields = { ...this.fields, ...fields, new_version: "" };
    this.unsaved = true;
    this.#store();
    saveIn(SAVE_AFTER_MS);
  }

  #store() {
    const copy = this.unsaved ? { url, id: this.id, fields: this.fields } : null;
    this.hasCopy = copies.put(`${tab} ${this.id}`, copy);
    news.dispatchEvent(new Event("change"));
  }

  // The answer may be lost, so from now on either version on the server is this page's own.
  #named() {
    if (!this.fields.new_version) {
      const [known, ...sent] = (this.fields.version ?? "0").split(" ");
      this.fields.new_version = random();
      this.fields.version = [known, ...sent.slice(-MOST_VERSIONS), this.fields.new_version].join(" ");
      this.#store();
    }
    return this.fields;
  }

  // Every action saves the text first.
  send(action) {
    return inTurn(async () => {
      const sent = this.#named();
      const answer = await post(url, { ...sent, ...action });
      this.conflict = answer.other ? answer : null;
      if (answer.status === 200) {
        this.unsaved = this.fields !== sent;
        this.fields = { ...this.fields, version: answer.version ?? "0", new_version: "" };
      }
      if (answer.status === 200 || action.do === "save") this.failure = answer.status === 200 ? null : answer;
      this.#store();
      return answer;
    });
  }

  // Saving once more puts this text among the earlier drafts, and gets the newest other.
  async takeTheOther() {
    const sent = this.fields.code;
    const { other } = await this.send({ do: "save" });
    if (!other || this.fields.code !== sent) return;
    this.fields = { ...this.fields, code: other.text, version: other.version, new_version: "" };
    this.unsaved = false;
    this.conflict = this.failure = null;
    this.#store();
  }

  sendOnLeaving() {
    const fields = { ...this.#named(), do: "save" };
    if (new Blob(Object.values(fields)).size < MOST_KEEPALIVE_BYTES) post(url, fields, { keepalive: true });
  }
}

const due = () => drafts.filter((draft) => draft.unsaved && !draft.conflict && !signedOut);

// Resolves to a draft that is still not saved, if there is one.
export async function saveAll() {
  for (const draft of due()) await draft.send({ do: "save" });
  if (due().some((draft) => draft.failure)) saveIn(RETRY_MS);
  return drafts.find((draft) => draft.conflict || (draft.unsaved && draft.failure));
}

export function saveIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(saveAll, delay);
}

// Those of other exercises, and of tabs that were closed, which no draft here has taken up.
export async function sendOtherCopies() {
  for (const copy of copies.all()) if (!copy.name.startsWith(tab)) await inTurn(() => copies.send(copy));
}

addEventListener("online", () => saveIn(0));
addEventListener("sign-out", () => (signedOut = true));
addEventListener("pagehide", () => due().forEach((draft) => draft.sendOnLeaving()));
document.addEventListener("visibilitychange", () => document.hidden && saveIn(0));
addEventListener("beforeunload", (event) => {
  if (due().some((draft) => draft.failure || !draft.hasCopy)) event.preventDefault();
});
