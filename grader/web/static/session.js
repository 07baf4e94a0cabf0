// What every page knows of its visitor: their form token, their clock, and their unsent work.

const user = document.body.dataset.user; // empty when nobody is signed in
const PREFIX = "grader ";
const OWN = `${PREFIX}${user} `;
const VISITOR = `${PREFIX}visitor`; // gone after signing out, so that a tab left open stores nothing
const PATIENCE_MS = 20_000;

const token = (page = document) => page.querySelector("[name=csrf]")?.value;

function useToken(value) {
  for (const field of document.querySelectorAll("[name=csrf]")) field.value = value;
}

// Signing in again, in any tab, changes the token. Another person's is never taken.
async function renewToken() {
  const page = new DOMParser().parseFromString(await (await fetch("/account")).text(), "text/html");
  const isSamePerson = page.body.dataset.user === user;
  if (isSamePerson) useToken(token(page));
  return isSamePerson;
}

// Resolves to the server's answer and its `status`, which is 0 when there was none.
export async function post(url, fields, { files = [], keepalive = false } = {}) {
  const send = () => {
    const body = new FormData();
    for (const [name, value] of Object.entries({ sure: "", ...fields, csrf: token() })) body.set(name, value);
    for (const file of files) body.append("file", file, file.webkitRelativePath || file.name);
    const signal = files.length ? null : AbortSignal.timeout(PATIENCE_MS);
    return fetch(url, { method: "POST", body, headers: { Accept: "application/json" }, keepalive, signal });
  };
  try {
    const used = token();
    let answer = await send();
    if (answer.status === 403 && !(await renewToken())) return { status: 401 };
    if (answer.status === 403 && token() !== used) answer = await send();
    return { ...(await answer.json().catch(() => ({}))), status: answer.status };
  } catch {
    return { status: 0 };
  }
}

// A copy is the post that would save some text. It stays in this browser only until that is done.
export const copies = {
  put(name, copy) {
    try {
      if (localStorage.getItem(VISITOR) !== user) return false;
      if (copy) localStorage.setItem(OWN + name, JSON.stringify({ ...copy, time: Date.now() }));
      else localStorage.removeItem(OWN + name);
      return true;
    } catch {
      return false; // the storage is full, or is switched off
    }
  },
  all() {
    const own = keys().filter((key) => key.startsWith(OWN));
    return own.map((key) => ({ ...JSON.parse(localStorage.getItem(key)), name: key.slice(OWN.length) })).sort((a, b) => b.time - a.time);
  },
  // What the server does not take as the draft, it keeps among the earlier ones.
  async send(copy) {
    const { status } = await post(copy.url, { ...copy.fields, do: "save" });
    const isKept = [200, 409].includes(status) || (status === 400 && Boolean(copy.fields.attached));
    if (isKept) this.put(copy.name, null);
    return isKept;
  },
};

function keys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

async function signOut(event) {
  const { target: form, submitter } = event;
  event.preventDefault();
  submitter.disabled = true;
  const sent = await Promise.all(copies.all().map((copy) => copies.send(copy)));
  submitter.disabled = !sent.includes(false) || confirm(form.dataset.unsent);
  if (!submitter.disabled) return;
  dispatchEvent(new Event("sign-out"));
  for (const key of keys()) localStorage.removeItem(key);
  form.submit();
}

// Beside a time of the course, the same moment on the visitor's clock, where that reads otherwise.
class LocalTime extends HTMLElement {
  connectedCallback() {
    const time = new Date(this.dataset.time);
    const local = new Date(time - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");
    this.textContent = this.dataset.shown.startsWith(local) ? "" : this.dataset.text.replace("#time", local);
  }
}
customElements.define("local-time", LocalTime);

if (user) {
  try {
    for (const key of keys()) if (!key.startsWith(OWN)) localStorage.removeItem(key);
    localStorage.setItem(VISITOR, user);
  } catch {
    // Drafts are then kept on the server alone.
  }
  const tabs = new BroadcastChannel("grader");
  tabs.onmessage = ({ data }) => data.user === user && useToken(data.token);
  tabs.postMessage({ user, token: token() });
  document.getElementById("sign-out").addEventListener("submit", signOut);
}
