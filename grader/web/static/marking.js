// The marking screen's keys, its comments on lines, and its running score.

function setUp(form) {
  const lines = [...form.querySelectorAll("[data-field]")];
  const score = form.querySelector("output[data-most]");
  let unsaved = "unsaved" in form.dataset;
  let current = -1;

  function add() {
    const typed = [form.elements.adjustment.value, form.elements["new-points"].value];
    const ticked = [...form.querySelectorAll("[name=item]:checked")].map((box) => box.dataset.points);
    const amounts = [score.dataset.start, ...typed, ...ticked].map((text) => Number(text.replace(",", ".").replace("−", "-")) || 0);
    score.value = +Math.min(Math.max(amounts.reduce((a, b) => a + b), 0), score.dataset.most).toFixed(2);
  }

  function moveTo(index) {
    current = Math.min(Math.max(index, 0), lines.length - 1);
    lines[current]?.focus();
  }

  function comment(line) {
    if (!line) return;
    current = lines.indexOf(line);
    if (!line.querySelector("textarea")) {
      const field = line.appendChild(form.querySelector("template").content.firstElementChild.cloneNode());
      field.name = line.dataset.field;
      field.setAttribute("aria-label", field.getAttribute("aria-label").replace("#", field.name.split("/")[2]));
    }
    line.querySelector("textarea").focus();
  }

  const commands = {
    j: () => moveTo(current + 1),
    k: () => moveTo(current - 1),
    f: () => moveTo(lines.findIndex((line) => line.querySelector("mark"))),
    c: () => comment(lines[Math.max(current, 0)]),
  };

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const typing = target.matches("textarea, select, input:not([type=checkbox])");
    const saving = key === "Enter" && (event.ctrlKey || event.metaKey);
    if (event.isComposing || event.defaultPrevented) return; // a trace has keys of its own
    // Enter in a short field would send the form by its first button, whichever that is.
    if (typing && (key === "Escape" || (key === "Enter" && !saving && target.matches("input")))) {
      event.preventDefault();
      target.closest("[data-field]")?.focus();
      return target.blur();
    }
    if (!saving && (typing || event.ctrlKey || event.metaKey || event.altKey)) return;
    if (key === "Enter" && !saving && target.matches("a, button, summary")) return;
    const control = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
    if (!control && !Object.hasOwn(commands, key)) return;
    event.preventDefault();
    if (!control) commands[key]();
    else if (control.matches("textarea, input:not([type=checkbox])")) control.focus();
    else if (!event.repeat) control.click(); // a key that is held must not mark the next work too
  });

  form.addEventListener("click", (event) => {
    const line = event.target.closest("[data-field]");
    if (line) current = lines.indexOf(line);
    if (line === event.target && event.offsetX < parseFloat(getComputedStyle(line).paddingLeft)) comment(line);
  });
  form.addEventListener("focusout", ({ target }) => {
    if (target.matches("[data-field] textarea") && !target.value.trim() && document.hasFocus()) setTimeout(() => target.remove());
  });
  form.addEventListener("input", () => {
    unsaved = true;
    if (score) add();
  });
  form.addEventListener("submit", () => (unsaved = false));
  window.addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
  if (score) add();
}

const form = document.getElementById("mark");
if (form) setUp(form);
