// Every page can be read without this. It adds sorting, filtering and copying.
"use strict";

(() => {
  const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
  const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const FIRST_EXERCISE_COLUMN = 3;

  function setUpGrid(grid) {
    const body = grid.querySelector("tbody");
    const search = grid.querySelector("input[type=search]");
    const state = grid.querySelector("[data-filter=state]");
    const exercise = grid.querySelector("[data-filter=exercise]");
    const more = grid.querySelector(".show-more");
    const headers = [...grid.querySelectorAll("[data-sort]")];
    const pageRows = Number(grid.dataset.pageRows);
    let limit = pageRows;
    const students = [...body.rows].map((row) => ({
      row,
      text: fold(`${row.cells[0].textContent} ${row.cells[1].textContent}`),
      states: [...row.cells].slice(FIRST_EXERCISE_COLUMN).map((cell) => cell.dataset.state),
    }));

    function isInState({ row, states }) {
      if (!state.value || state.value === row.dataset.status) return true;
      const considered = exercise.value ? [states[exercise.value]] : states;
      return state.value.split(" ").some((wanted) => considered.includes(wanted));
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
      const [found, all] = [matches, students.length].map((n) => n.toLocaleString("en"));
      grid.querySelector("output").value = `${found} of ${all}`;
      more.hidden = matches <= limit;
      more.textContent = `Show more (${(matches - limit).toLocaleString("en")} left)`;
    }

    function sortBy(header) {
      const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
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

    for (const header of headers) {
      header.querySelector("button").addEventListener("click", () => sortBy(header));
    }
    grid.querySelector(".controls").addEventListener("input", () => {
      limit = pageRows;
      filter();
    });
    more.addEventListener("click", () => {
      limit *= 4;
      filter();
    });
    // Coming back to the page restores the controls without an input event.
    addEventListener("pageshow", filter);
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
