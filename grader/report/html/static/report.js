// Every page can be read without this. It adds sorting, filtering and copying.
"use strict";

(() => {
  const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
  // Letters that Unicode does not split into a plain letter and an accent.
  const PLAIN = { ł: "l", ø: "o", ß: "ss", æ: "ae", œ: "oe", đ: "d", ð: "d", þ: "th", ħ: "h", ı: "i", ŧ: "t", ŋ: "n", ə: "e", ς: "σ" };
  const fold = (text) =>
    text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/[^ -~]/g, (letter) => PLAIN[letter] ?? letter);
  // The page gives each text in the reader's language, with places such as #found for numbers.
  const fill = (element, numbers) =>
    (element.textContent = element.dataset.text.replace(/#([a-z]+)/g, (_, name) => numbers[name].toLocaleString("en")));
  const FIRST_EXERCISE_COLUMN = 3;

  function setUpGrid(grid) {
    const body = grid.querySelector("tbody");
    const search = grid.querySelector("input[type=search]");
    const state = grid.querySelector("[data-filter=state]");
    const exercise = grid.querySelector("[data-filter=exercise]");
    const more = grid.querySelector(".show-more");
    const headers = [...grid.querySelectorAll("[data-sort]")];
    const pageRows = Number(grid.dataset.pageRows);
    const controls = [search, state, exercise];
    let limit = pageRows;
    let sorts = []; // each column and direction so far, since an earlier sort breaks ties
    const students = [...body.rows].map((row) => ({
      row,
      text: fold(`${row.cells[0].textContent} ${row.cells[1].textContent}`),
      states: [...row.cells].slice(FIRST_EXERCISE_COLUMN).map(({ dataset }) => `${dataset.state} ${dataset.marks ?? ""}`),
    }));

    function isInState({ row, states }) {
      const considered = exercise.value ? states[exercise.value] : `${row.dataset.status} ${states.join(" ")}`;
      const present = considered.split(" ");
      if (row.dataset.status === "not_submitted") present.push("not_submitted");
      return !state.value || state.value.split(" ").some((wanted) => present.includes(wanted));
    }

    // Laying out thousands of rows is slow, so only the first of those that match are shown.
    function filter() {
      const words = fold(search.value).split(/\s+/);
      let matches = 0;
      for (const student of students) {
        const match = words.every((word) => student.text.includes(word)) && isInState(student);
        student.row.hidden = !match;
        student.row.classList.toggle("beyond", match && ++matches > limit);
      }
      fill(grid.querySelector("output"), { found: matches, all: students.length });
      more.hidden = matches <= limit;
      fill(more, { left: matches - limit });
    }

    // Kept in the history entry, so that Back and a reload show the grid as it was left.
    function remember() {
      const values = controls.map((control) => control.value);
      history.replaceState({ values, limit, sorts }, "");
    }

    function sortBy([column, sign]) {
      const header = headers[column];
      if (!header) return;
      sorts = [...sorts.filter(([other]) => other !== column), [column, sign]];
      for (const other of headers) other.removeAttribute("aria-sort");
      header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const numeric = header.dataset.sort === "number";
      for (const student of students) {
        const cell = student.row.cells[header.cellIndex];
        student.key = numeric ? Number(cell.dataset.value) : cell.textContent;
      }
      // What has no score is not a low score: it comes last either way.
      const byNumber = (a, b) => isNaN(a.key) - isNaN(b.key) || sign * (a.key - b.key) || 0;
      const byText = (a, b) => sign * collator.compare(a.key, b.key);
      students.sort(numeric ? byNumber : byText);
      body.replaceChildren();
      filter();
      body.append(...students.map((student) => student.row));
    }

    headers.forEach((header, column) => {
      header.querySelector("button").addEventListener("click", () => {
        sortBy([column, header.getAttribute("aria-sort") === "ascending" ? -1 : 1]);
        remember();
      });
    });
    grid.querySelector(".controls").addEventListener("input", () => {
      limit = pageRows;
      filter();
      remember();
    });
    more.addEventListener("click", () => {
      limit *= 4;
      filter();
      remember();
    });
    // A link within the page makes a new history entry, which starts with no state.
    addEventListener("hashchange", remember);
    // The browser may restore the controls by itself, without an input event.
    addEventListener("pageshow", filter);
    const saved = history.state;
    if (saved?.values) {
      controls.forEach((control, at) => (control.value = saved.values[at]));
      limit = saved.limit;
      saved.sorts.forEach(sortBy);
    }
    filter();
  }

  document.addEventListener("click", async ({ target }) => {
    const button = target.closest("[data-copy]");
    if (!button || button.textContent === button.dataset.done) return;
    const label = button.textContent;
    try {
      await navigator.clipboard.writeText(button.dataset.copy);
      button.textContent = button.dataset.done;
      setTimeout(() => (button.textContent = label), 1500);
    } catch {
      // The browser keeps its clipboard from this page, so select the text instead.
      getSelection().selectAllChildren(button.closest(".pane, .replay").querySelector(".lines, code"));
    }
  });

  let openedForPrint = [];
  addEventListener("beforeprint", () => {
    openedForPrint = [...document.querySelectorAll("details:not([open], .long)")];
    for (const details of openedForPrint) details.open = true;
  });
  addEventListener("afterprint", () => {
    for (const details of openedForPrint) details.open = false;
  });

  document.querySelectorAll(".class-grid").forEach(setUpGrid);
})();
