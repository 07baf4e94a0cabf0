// Draws a trace's tree of calls, and steps through the run. `stepping.py` writes the data.
"use strict";

(() => {
  const DEEPEST_DRAWN = 60; // a browser cannot lay out a tree of any depth
  const MOST_UNFOLDED = 120;
  const SMALL_BOARD = 6;
  const BLANKS = [".", "·", "0", "–", " ", ""];

  function make(tag, className, ...children) {
    const element = document.createElement(tag);
    if (className) element.className = className;
    element.append(...children);
    return element;
  }

  // Within its own pane, since scrollIntoView would move the page as well.
  function reveal(pane, inner) {
    const outer = pane.getBoundingClientRect();
    if (inner.top < outer.top || inner.bottom > outer.bottom - 40) pane.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
    if (inner.left < outer.left + 40 || inner.right > outer.right)
      pane.scrollLeft += inner.left - outer.left - Math.max(40, (outer.width - inner.width) / 2);
  }

  class CallTree extends HTMLElement {
    connectedCallback() {
      // A page may hold many, folded. Each is built when it is first laid out.
      const observer = new ResizeObserver(() => {
        if (!this.querySelector("script") || !this.checkVisibility()) return;
        observer.disconnect();
        requestAnimationFrame(() => this.setUp());
      });
      const watch = () => (observer.disconnect(), this.calls || observer.observe(this));
      this.closest("details")?.addEventListener("toggle", watch);
      watch();
    }

    setUp() {
      if (this.calls) return;
      const { calls, steps, values, marks } = JSON.parse(this.querySelector("script").textContent);
      this.calls = calls.map(([parent, file, first, last, unseen, label, choice, result, fate, size, helper]) => (
        { parent, file, first, last, label, choice, result, fate, size, unseen, helper, children: [], pins: [] }));
      for (const call of this.calls) (call.parent = this.calls[call.parent])?.children.push(call);
      marks.forEach(([call], at) => this.calls[call]?.pins.push(at + 1));
      let variables = new Map(), output = "";
      this.steps = steps.map(([kind, call, line, changed = {}, result, printed = "", found]) => {
        const before = variables;
        if (Object.keys(changed).length) variables = new Map(before);
        for (const [name, at] of Object.entries(changed)) at < 0 ? variables.delete(name) : variables.set(name, values[at]);
        output += printed;
        return { kind, call: this.calls[call], line, before, variables, result: values[result], output, found };
      });
      if (!this.steps.length) return;
      // How the source indexes each board, as in `board[r][c]`, says which cell the run is at.
      const source = this.querySelector(".code").textContent;
      this.indexes = [...source.matchAll(/(\w+)\[([A-Za-z_]\w*)\](?:\[([A-Za-z_]\w*)\])?(?!\[)/g)];
      this.canopy = this.querySelector(".canopy");
      this.slider = this.querySelector("[type=range]");
      this.slider.max = this.steps.length - 1;
      this.foldAllButTheTop();
      this.layOut();
      this.querySelector("[name=outline]").checked = this.canopy.scrollWidth > 1.5 * this.canopy.clientWidth;
      this.layOut();
      this.go(marks[0]?.[1] ?? 0, false);
      this.listen();
      if (this.closest(".whole-trace")) this.focus({ preventScroll: true });
    }

    listen() {
      this.addEventListener("keydown", (event) => {
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        if (this.press(event.key.length === 1 ? event.key.toLowerCase() : event.key)) event.preventDefault();
      });
      this.addEventListener("input", ({ target }) => {
        if (target !== this.slider) this.layOut();
        this.go(Number(this.slider.value));
      });
      this.addEventListener("click", ({ target }) => {
        const { key, go } = target.dataset, call = target.closest(".node")?.call;
        if (key) this.press(key);
        else if (go) this.go(Number(go));
        else if (call && target.matches(".fold")) this.fold(call);
        else if (call) this.go(this.at === call.first ? call.last : call.first);
      });
    }

    press(key) {
      const { steps, at } = this, call = steps[at].call;
      const isTurn = (step) => step.kind !== "line" && step.call && this.isShown(step.call);
      const isAnswer = (step, index) => step.found || (step.call?.fate === "answer" && step.call.last === index && !this.hasFound(step.call));
      const next = (test) => steps.findIndex((step, index) => index > at && test(step, index));
      const to = {
        ArrowRight: () => at + 1,
        ArrowLeft: () => at - 1,
        ArrowDown: () => (next(isTurn) < 0 ? steps.length - 1 : next(isTurn)),
        ArrowUp: () => steps.findLastIndex((step, index) => index < at && isTurn(step)),
        Home: () => 0,
        End: () => steps.length - 1,
        a: () => [next(isAnswer), steps.findIndex(isAnswer), at].find((index) => index >= 0),
      }[key];
      if (to) this.go(to());
      else if (key === "f" && call) this.fold(call);
      return Boolean(to) || key === "f";
    }

    hasFound(call) {
      return this.steps.slice(call.first, call.last + 1).some((step) => step.found);
    }

    isShown(call) {
      return !call.helper || this.querySelector("[name=helpers]").checked;
    }

    foldAllButTheTop() {
      let level = this.calls.filter((call) => !call.parent), count = 0;
      for (let depth = 0; level.length; depth++) {
        const below = level.flatMap((call) => call.children);
        count += below.filter((call) => !call.helper).length;
        for (const call of level) Object.assign(call, { depth, folded: depth > 0 && count > MOST_UNFOLDED });
        level = below;
      }
    }

    fold(call) {
      call.folded = !call.folded;
      this.draw();
      this.focus({ preventScroll: true });
      this.paint();
    }

    // A wide tree gets a row to itself, and any other stands beside the source.
    layOut() {
      const stage = this.querySelector(".stage");
      stage.classList.remove("wide-tree");
      this.draw();
      stage.classList.toggle("wide-tree", this.canopy.matches(".spreading") && this.canopy.scrollWidth > this.canopy.clientWidth);
    }

    // As on a blackboard, a call that put something on a small board is drawn with that board.
    drawChoice({ choice, first }) {
      const [, name, r, c] = choice.match(/^([\w.]+)\[(\d+)\]\[(\d+)\] =/) ?? [];
      const board = this.steps[first].variables.get(name)?.[1];
      if (!board || board.length > SMALL_BOARD || board[0].length > SMALL_BOARD || !this.canopy.matches(".spreading"))
        return make("code", "choice", choice);
      const cell = (text, y, x) => make("td", y === Number(r) && x === Number(c) ? "changed" : "", BLANKS.includes(text) ? "" : text);
      const rows = board.map((row, y) => make("tr", "", ...row.map((text, x) => cell(text, y, x))));
      return Object.assign(make("table", "sketch", ...rows), { title: choice });
    }

    draw() {
      this.canopy.classList.toggle("spreading", !this.querySelector("[name=outline]").checked);
      for (const call of this.calls) call.node = null;
      const list = (calls) => make("ul", "", ...calls.map((call) => {
        const children = call.children.filter((child) => this.isShown(child));
        const isFolded = call.folded || call.depth >= DEEPEST_DRAWN;
        const node = (call.node = make("div", `node ${call.fate?.split(" ")[0] ?? ""}`, make("code", "", call.label)));
        node.call = call;
        if (call.choice) node.append(this.drawChoice(call));
        if (call.result) node.append(make("code", "returned", `→ ${call.result}`));
        const word = { answer: ["✓", this.dataset.answer], "dead end": call.size === 1 && ["✕", this.dataset.dead] }[call.fate];
        if (word) node.append(Object.assign(make("span", "fate", word[0]), { title: word[1], ariaLabel: word[1], role: "img" }));
        if (call.unseen) node.append(make("span", "choice", `… ${call.unseen.toLocaleString("en")}`));
        node.append(...call.pins.map((pin) => make("b", "pin", pin)));
        if (children.length) {
          const button = make("button", "fold", isFolded ? `+${(call.size - 1 || children.length).toLocaleString("en")}` : "−");
          node.append(Object.assign(button, { type: "button", tabIndex: -1, title: this.dataset.fold, ariaExpanded: !isFolded }));
        }
        return make("li", call.fate === "answer" || call.fate === "leads" ? "fruitful" : "", node, children.length && !isFolded ? list(children) : "");
      }));
      this.canopy.replaceChildren(list(this.calls.filter((call) => !call.parent && this.isShown(call))));
    }

    go(at, byReader = true) {
      this.at = this.slider.value = Math.max(0, Math.min(at, this.steps.length - 1));
      this.hasMoved ||= byReader;
      const step = this.steps[this.at], { call } = step;
      let opened = false;
      for (let above = call && this.isShown(call) && call.parent; above; above = above.parent)
        if (above.folded) [above.folded, opened] = [false, true];
      if (opened) this.draw();
      this.paint();
      const words = { label: call?.label, line: step.line, value: step.result?.[0] ?? call?.result };
      this.querySelector("output").textContent = this.dataset[step.kind].replace(/#([a-z]+)/g, (_, name) => words[name]);
      for (const file of this.querySelectorAll("[data-file]")) file.hidden = Number(file.dataset.file) !== (call?.file ?? 0);
      this.querySelector(".code .now")?.classList.remove("now");
      const listing = this.querySelector("[data-file]:not([hidden]) .listing"), line = listing.querySelectorAll("li")[step.line - 1];
      line?.classList.add("now");
      if (line) {
        // On a narrow screen, its indentation alone may fill the pane.
        const text = document.createRange();
        text.selectNodeContents(line);
        listing.scrollLeft = 0;
        const { top, bottom, right, width } = text.getBoundingClientRect();
        const shown = (width * line.textContent.trim().length) / (line.textContent.length || 1);
        reveal(listing, new DOMRect(right - shown, top, shown, bottom - top));
      }
      if (byReader) this.querySelector(".stage").scrollIntoView({ block: "nearest" });
      this.showVariables(step);
    }

    paint() {
      const open = [];
      for (let call = this.steps[this.at].call; call; call = call.parent) if (call.node) open.push(call);
      for (const call of this.calls.filter((each) => each.node)) {
        call.node.classList.toggle("now", call === open[0]);
        call.node.parentNode.classList.toggle("on-path", open.includes(call));
        call.node.classList.toggle("later", this.hasMoved && call.first > this.at);
      }
      if (open[0]) reveal(this.canopy, open[0].node.getBoundingClientRect());
    }

    showVariables(step) {
      // Plain values come first, on one line, and then the boards.
      const rank = ([, [text, ...boards]]) => (boards[0]?.length > 1 ? 1 : boards.length || text.length > 16 ? 2 : 0);
      const rows = [...step.variables].sort((a, b) => rank(a) - rank(b)).map(([name, value]) => {
        const [text, ...boards] = value, old = step.before.get(name);
        const shown = boards.map((board, at) => this.drawBoard(name, board, old?.[at + 1], step));
        const className = `rank-${rank([name, value])}${old && old !== value && !boards.length ? " changed" : ""}`;
        return make("div", className, make("dt", "", name), make("dd", "", ...(shown.length ? shown : [text])));
      });
      this.querySelector(".variables dl").replaceChildren(...rows);
      const printed = this.querySelector(".printed"), pre = printed.querySelector("pre");
      printed.hidden = !step.output;
      pre.textContent = step.output;
      pre.scrollTop = pre.scrollHeight;
    }

    drawBoard(name, board, old, step) {
      const isRow = board.length === 1;
      const cellAt = ({ variables }, [, , first, second]) =>
        (second ? [first, second] : [null, first]).map((index) => (index ? variables.get(index)?.[0] : 0)).join();
      const index = this.indexes.find((each) => each[1] === name.split(".").pop() && (each[3] || isRow) && /^\d+,\d+$/.test(cellAt(step, each)));
      // The cells at which the open calls began are the path.
      const path = [];
      for (let call = index?.[3] && step.call; call; call = call.parent)
        if (/^\d+,\d+$/.test(cellAt(this.steps[call.first], index))) path.unshift(cellAt(this.steps[call.first], index));
      return make("table", "cells", ...board.map((row, r) => make("tr", "", ...row.map((text, c) => {
        const cell = make("td", BLANKS.includes(text) ? "blank" : "", text), place = `${r},${c}`;
        cell.classList.toggle("changed", Boolean(old) && old[r]?.[c] !== text);
        cell.classList.toggle("here", Boolean(index) && cellAt(step, index) === place);
        if (path.includes(place)) cell.dataset.step = [...new Set(path)].indexOf(place) + 1;
        return cell;
      }))));
    }
  }

  customElements.define("call-tree", CallTree);
})();
