// Runs many trials of one JavaScript program, each loaded anew. trials.py has the protocol.
const fs = require("fs");
const util = require("util");
const { Readable, Writable } = require("stream");

const [ENDED, CRASHED, ENDLESS, DEEP] = [0, 1, 2, 3];
const MOST_OUTPUT = 8192;
const STOP = Symbol("stop");
const [node, , ...argv] = process.argv;
const { readFileSync, writeSync } = fs;
const { reallyExit } = process;
let trial;

globalThis.grader_at = (slot) => {
  if (++trial.steps > trial.limit) throw STOP;
  if (slot < trial.reached.length) trial.reached[slot] = trial.steps;
  return trial.changed.has(slot);
};

function print(data) {
  if (trial.output.length <= MOST_OUTPUT && !trial.hasExited) trial.output += data;
  return data.length;
}

function fail(thrown) {
  if (thrown !== STOP && !trial.hasExited) trial.ending = /call stack/.test(thrown && thrown.message) ? DEEP : CRASHED;
}

function stream(write) {
  const made = new Writable({ write: (data, _, done) => (write(data), done()) });
  return Object.assign(made, { write: (data) => (write(data), true) });
}

function define(name, get) {
  Object.defineProperty(process, name, { get, configurable: true });
}

fs.readFileSync = (file, options) => {
  if (file !== 0 && file !== "/dev/stdin") return readFileSync(file, options);
  return readFileSync(trial.input, options);
};
fs.writeSync = (descriptor, data) => (descriptor === 1 ? print(data) : data.length);
console.log = (...values) => void process.stdout.write(`${util.format(...values)}\n`);
console.error = () => {};
process.on("uncaughtException", fail);
process.exit = (code) => {
  if (code) trial.ending = CRASHED;
  trial.hasExited = true;
  throw STOP;
};

async function main() {
  const [stdout, stderr] = [stream(print), stream(() => {})];
  const globals = new Set(Object.keys(globalThis));
  define("stderr", () => stderr);
  for (const line of readFileSync("plan", "utf8").split("\n")) {
    const [input, limit, slots, , ...switches] = line.split(" ").map(Number);
    trial = { input: `input${input}`, limit, steps: 0, output: "", ending: ENDED };
    trial.reached = Array(slots).fill(0);
    trial.changed = new Set(switches.filter((_, at) => at % 2 === 0));
    for (const name of Object.keys(globalThis)) if (!globals.has(name)) delete globalThis[name];
    globalThis.grader_on = Object.fromEntries(switches.filter((_, at) => at % 2).map((edit) => [edit, true]));
    define("stdout", () => stdout);
    define("stdin", () => (trial.stdin = trial.stdin || Object.assign(new Readable({ read() {
      this.push(readFileSync(trial.input));
      this.push(null);
    } }), { fd: 0 })));
    for (const name of Object.keys(require.cache)) delete require.cache[name];
    process.argv = [node, ...argv];
    try {
      require(argv[0]);
    } catch (thrown) {
      fail(thrown);
    }
    for (let turns = 3; turns--; ) await new Promise(setImmediate);  // for its promises and streams
    if (trial.steps > limit) trial.ending = ENDLESS;
    const output = Buffer.from(trial.ending === ENDED ? trial.output : "");
    writeSync(1, `${[trial.ending, output.length, ...trial.reached].join(" ")}\n${output}`);
  }
  reallyExit(0);
}

// Compiling the same text for every trial would take most of the time.
const compiled = new Map();
for (const extension of [".js", ".cjs"]) {
  require.extensions[extension] = (module, file) => {
    if (!compiled.has(file)) {
      const names = ["exports", "require", "module", "__filename", "__dirname"];
      compiled.set(file, require("vm").compileFunction(readFileSync(file, "utf8").replace(/^#!.*/, ""), names));
    }
    const load = Object.assign((name) => module.require(name), require);
    if (file === argv[0]) load.main = module;
    compiled.get(file).call(module.exports, module.exports, load, module, file, require("path").dirname(file));
  };
}
main();
