// The runtime for JavaScript. It starts the script that its first argument names.
const { openSync, writeSync } = require("fs"), out = openSync("grader_trace.jsonl", "w");
let total = 0, helpers = 0, recorded = 0, lines = 0, events = 0, hidden = 0, written = 0, late, parts;

function show(x, depth) {
  if (--parts < 0 || depth > 5) return { text: "…" };
  if (typeof x === "string") return x.length > 100 ? `${x.slice(0, 100)}…` : x;
  if (x === null || typeof x === "boolean" || Number.isFinite(x)) return x;
  if (x === undefined) return { text: "undefined", value: null };
  if (typeof x !== "object") return { text: typeof x === "function" ? "<function>" : String(x).slice(0, 100) };
  const items = (all, as = (item) => item) => {
    const shown = [];
    for (const item of all) if (shown.push(show(as(item), depth + 1)) && parts < 0) break;
    return shown;
  };
  if (Array.isArray(x) || ArrayBuffer.isView(x)) return items(x);
  if (x instanceof Set) return { set: items(Set.prototype.values.call(x)) };
  const own = (key) => (Object.getOwnPropertyDescriptor(x, key) || {}).value; // calls no getter
  if (own("val") !== undefined) return { node: show(own("val"), depth + 1) };
  const pairs = x instanceof Map ? items(Map.prototype.entries.call(x)) : items(Object.keys(x), (key) => [key, own(key)]);
  return { set: pairs.map((pair) => (Array.isArray(pair) ? { tuple: pair } : pair)) };
}
function write(site, ...getters) {
  const values = getters.map((get) => {
    try { parts = 300; return JSON.stringify(show(get(), 0)); } catch { return ""; } // not yet declared
  });
  written += writeSync(out, `${[`${site} ${total} ${helpers}`, ...values].join("\t")}\n`);
}
function count() {
  if (++events > MAX_EVENTS || hidden > MAX_DEPTH) write(STOPPED), process.reallyExit(0);
}
globalThis.graderCalls = {
  write,
  enter(site, isHelper) {
    const isSpared = isHelper && !hidden && recorded > MAX_CALLS / 4;
    count(), total++, helpers += isSpared ? 1 : 0;
    if (isSpared || hidden || late || recorded >= MAX_CALLS || written > MAX_BYTES) return !++hidden;
    late = recorded++ >= MAX_CALLS - MAX_CALLS / 4;
    return true;
  },
  line(site, isKept) {
    count();
    if (hidden || written > MAX_BYTES) return false;
    if (lines++ < MAX_LINES && written < MAX_BYTES / 3) return true;
    if (lines < MAX_EVENTS) lines = MAX_EVENTS, write(CUT);
    return isKept;
  },
  result: () => !hidden,
  raised: (error) => hidden || write(RAISED, () => String((error && error.name) || error)),
  leave: () => (hidden ? hidden-- : ((late = false), write(LEFT))),
};
process.on("exit", () => write(ENDED));
process.argv.splice(1, 2, require("path").resolve(__dirname, process.argv[2]));
require("module").runMain();
