// Every page works without this. It adds confirmations, and pages that refresh themselves.

const LIVE_MS = 10_000;
const PATIENCE_MS = 20_000;
const DOUBLE_CLICK_MS = 700;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function fetchPanel(url) {
  const signal = AbortSignal.timeout(PATIENCE_MS); // a request that is never answered is made again
  const answer = await fetch(url, { headers: { Accept: "text/html, application/json" }, signal });
  if (answer.status >= 500 || answer.status === 429) throw new Error(answer.statusText);
  if (!answer.ok) return null;
  return new DOMParser().parseFromString(await answer.text(), "text/html").getElementById("panel");
}

// Yields each state of a run's panel, until its verdict is in. It outlasts a restart of the server.
export async function* watch(url) {
  for (let wait = 200; ; wait = Math.min(wait * 1.4, 3000)) {
    try {
      const panel = await fetchPanel(url);
      if (!panel) return;
      yield panel;
      if (!panel.dataset.poll) return;
      wait = Math.max(wait, Number(panel.dataset.restMs));
    } catch {
      wait = 3000;
    }
    await pause(wait);
  }
}

async function reloadWhenJudged({ poll, stage }) {
  for await (const panel of watch(poll)) {
    if (!panel.dataset.poll || panel.dataset.stage !== stage) location.reload();
  }
}

function keepFresh(box) {
  const key = `live ${location.pathname}`;
  box.checked = Boolean(sessionStorage.getItem(key));
  box.addEventListener("change", () => sessionStorage.setItem(key, box.checked ? "on" : ""));
  // A reload would lose what is typed or chosen, so it waits for the fields to be empty.
  const fields = [...document.querySelectorAll("input:is([type=file], [type=search], [name=column])")];
  setInterval(() => {
    const idle = !document.hidden && fields.every((field) => !field.value && field !== document.activeElement);
    if (box.checked && idle) location.reload();
  }, LIVE_MS);
}

document.addEventListener("click", (event) => {
  const question = event.target.closest("[data-confirm]")?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// The server answers a repeated form as it did the first time. But a form that ends the session,
// such as a change of password, must not be sent again at all.
let sent = {};
window.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (sent.form === event.target && sent.by === event.submitter && event.timeStamp - sent.at < DOUBLE_CLICK_MS) {
    event.preventDefault();
  } else sent = { form: event.target, by: event.submitter, at: event.timeStamp };
});

const waiting = document.querySelector("[data-reload] [data-poll]");
if (waiting) reloadWhenJudged(waiting.dataset);
const live = document.getElementById("live");
if (live) keepFresh(live);
