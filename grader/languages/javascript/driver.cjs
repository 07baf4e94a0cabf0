// Makes a case's calls. Its arguments: the submission's file, the output limit in MiB, and any
// other files that define wanted functions. Each file ends with a call of `graderFind`, as only
// there are its own names in scope. It must run on Node.js 12, which lacks `??` and `?.`.
const fs = require("fs");
const path = require("path");

const [file, outputMib, ...otherFiles] = process.argv.splice(2);
const stdin = fs.readFileSync(0, "utf8");
const MAX_CHARACTERS = outputMib * 2 ** 20;
const MAX_ITEMS = 2e6; // of an iterator, a tree or a linked list
const MAX_DEPTH = 50;
const LINKS = { TreeNode: ["left", "right"], ListNode: ["next"] };
const VALUE_FIELDS = ["val", "value", "data", "key", "item", "elem", "element", "info"];
Object.defineProperty(process, "stdout", { get: () => process.stderr });

const supplied = {
  TreeNode: function TreeNode(val = 0, left = null, right = null) {
    Object.assign(this, { val, left, right });
  },
  ListNode: function ListNode(val = 0, next = null) {
    this.val = val;
    this.next = next;
  },
};
Object.assign(globalThis, supplied);

let found;
globalThis.graderFind = (more) => {
  if (found) found.functions.forEach((plan, at) => more.functions[at].places.push(...plan.places));
  found = more;
};

// Its word takes the result's place.
class Unwritable {
  constructor(word) {
    this.word = word;
  }
}

const fold = (name) => name.replace(/_/g, "").toLowerCase();
const isNothing = (value) => value === null || value === undefined;
const isObject = (value) => Object(value) === value;

function reach(place) {
  try {
    return place();
  } catch (error) {
    if (!/^[\w$.]+ is not (defined|a constructor)$/.test(error.message)) throw error;
  }
}

function methodName(owner, name) {
  if (typeof owner[name] === "function") return name;
  for (let holder = owner; holder; holder = Object.getPrototypeOf(holder)) {
    const alike = Object.getOwnPropertyNames(holder).filter((each) => fold(each) === fold(name));
    const spelling = alike.find((each) => typeof owner[each] === "function");
    if (spelling) return spelling;
  }
}

function valueField(node) {
  const fields = [...Object.keys(node), ...VALUE_FIELDS];
  return (
    fields.find((name) => VALUE_FIELDS.includes(name) && name in node) ||
    fields.find((name) => !["left", "right", "next"].includes(name))
  );
}

// Makes a node from its value, with the student's own class if there is one.
function maker(kind) {
  const { nodes } = found;
  const named = reach(nodes[kind]);
  const links = LINKS[kind];
  for (const Own of [named, reach(nodes.Node)]) {
    if (typeof Own !== "function" || Object.values(supplied).includes(Own)) continue;
    let sample;
    try {
      sample = new Own(-7);
    } catch {
      continue;
    }
    if (Own !== named && !links.every((link) => link in sample)) continue;
    const field = valueField(sample);
    return (value) => {
      const node = new Own(value);
      if (node[field] !== value) node[field] = value;
      if (isNothing(node.val)) node.val = value; // the class may be only a helper, with other fields
      for (const link of links) if (isNothing(node[link])) node[link] = null;
      return node;
    };
  }
  return (value) => new supplied[kind](value);
}

const builder = (kind) => (values) => {
  const make = maker(kind);
  const nodes = values.map((value) => (value === null ? null : make(value)));
  let next = 1;
  for (const node of nodes) {
    for (const link of node ? LINKS[kind] : []) node[link] = nodes[next++] || null;
  }
  return nodes[0] || null;
};

function hasCycle(root, links) {
  const finished = new Map(); // false while a node's children are being visited
  const stack = [[root, false]];
  while (stack.length) {
    const [node, leaving] = stack.pop();
    if (leaving) finished.set(node, true);
    else if (finished.get(node) === false) return true;
    else if (isObject(node) && !finished.has(node)) {
      finished.set(node, false);
      stack.push([node, true], ...links.map((link) => [node[link], false]));
    }
  }
  return false;
}

function levelOrder(root, links) {
  if (root[Symbol.iterator] && !(links[0] in root)) throw new Unwritable("list");
  const nodes = [root];
  const values = [];
  const field = valueField(root);
  for (const node of nodes) {
    if (nodes.length > MAX_ITEMS) throw new Unwritable(hasCycle(root, links) ? "cycle" : "huge");
    if (isNothing(node)) values.push(null);
    else if (!isObject(node)) throw new Unwritable("object");
    else {
      const value = isNothing(node[field]) ? node[valueField(node)] : node[field];
      values.push(isNothing(value) ? Symbol() : value); // null is a missing node
      for (const link of links) nodes.push(node[link]);
    }
  }
  return links.length === 2 ? values : values.slice(0, -1);
}

function itemsOf(value) {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return value;
  const items = [];
  for (const item of value) if (items.push(item) > MAX_ITEMS) throw new Unwritable("huge");
  return items;
}

// A shape is a type's kind and then the shapes of its parts, or null for a type without nodes.
function withoutNodes(value, shape) {
  if (!shape || !isObject(value)) return value;
  const [kind, ...parts] = shape;
  if (kind in LINKS) return levelOrder(value, LINKS[kind]);
  if (kind === "union") return withoutNodes(value, parts.find(Boolean));
  if (kind === "dict") {
    const entries = value instanceof Map ? [...value] : Object.entries(value);
    return new Map(entries.map(([key, item]) => [key, withoutNodes(item, parts[1])]));
  }
  if (!value[Symbol.iterator]) return value;
  return Array.from(itemsOf(value), (item, at) => withoutNodes(item, parts[at % parts.length]));
}

// `around` holds the containers that are being written, and `size` counts all that has been.
function notation(value, state, isKey = false) {
  if (!isObject(value)) {
    let text = typeof value === "symbol" ? "<object>" : isNothing(value) ? "null" : String(value);
    if (typeof value === "string") text = JSON.stringify(value);
    if ((state.size += text.length + 1) > MAX_CHARACTERS) throw new Unwritable("huge");
    return text;
  }
  if (state.around.includes(value)) throw new Unwritable("cycle");
  const isRecord = [Object.prototype, null].includes(Object.getPrototypeOf(value));
  if (state.around.length > MAX_DEPTH || !(isRecord || value[Symbol.iterator])) return "<object>";
  const sizeBefore = state.size;
  let text = isKey ? undefined : state.large.get(value);
  if (text === undefined) {
    state.around.push(value);
    text = container(value, state, isKey);
    state.around.pop();
  }
  if (text.length > 1000) state.large.set(value, text); // it may be shared many times over
  if ((state.size = sizeBefore + text.length) > MAX_CHARACTERS) throw new Unwritable("huge");
  return text;
}

function container(value, state, isKey) {
  if (value instanceof Map || !value[Symbol.iterator]) {
    const entries = value instanceof Map ? [...value] : Object.entries(value);
    const pairs = entries.map(([k, v]) => `${notation(k, state, true)}:${notation(v, state)}`);
    return `{${pairs.join(",")}}`;
  }
  const items = itemsOf(value);
  if (2 * items.length > MAX_CHARACTERS) throw new Unwritable("huge");
  const text = Array.from(items, (item) => notation(item, state, isKey)).join(",");
  return isKey && text ? `(${text},)` : `[${text}]`;
}

function line(value, shape) {
  try {
    return notation(withoutNodes(value, shape), { around: [], size: 0, large: new Map() });
  } catch (error) {
    if (error instanceof Unwritable) return `<${error.word}>`;
    throw error;
  }
}

function find({ name, places }, exported) {
  for (const place of [...places, () => exported.default]) {
    const owner = reach(place);
    if (owner && typeof owner[name] === "function") return [owner, name];
  }
  return [];
}

async function run(exported, input = stdin) {
  for (const other of otherFiles) await load(other);
  const { functions, isClass } = found;
  const read = new Function("tree", "linkedList", `return ${input}`);
  const lines = [];
  let instance;
  for (const [at, args] of read(builder("TreeNode"), builder("ListNode"))) {
    const plan = functions[at];
    const [owner, name] = instance
      ? [instance, methodName(instance, plan.name)]
      : find(plan, exported);
    if (!name && functions.length === 1) {
      const where = "a function at the top level, or a method of class Solution";
      throw new TypeError(`${plan.name} must be ${where}`);
    }
    if (!name) return [...lines, "<missing>"];
    let result;
    if (isClass && !instance) instance = new owner[name](...args);
    else result = owner[name](...args);
    if (result instanceof Promise) result = await result;
    if (plan.changes !== null) lines.push(line(args[plan.changes], plan.args[plan.changes]));
    else lines.push(plan.is_void ? "null" : line(result, plan.returns));
    for (const kept of plan.keeps) lines.push(line(args[kept], plan.args[kept]));
  }
  return lines;
}

function finish(lines) {
  const data = Buffer.from(lines.join("\n"));
  for (let at = 0; at < data.length; ) at += fs.writeSync(1, data, at);
}

const queues = path.join(__dirname, "grader_queues.cjs");
if (fs.existsSync(queues)) require(queues);
// A project's .js file may be either a script or a module, and `import` loads both.
const load = (name) => import(require("url").pathToFileURL(path.join(__dirname, name)));

// Each input gets the file loaded anew, without the globals that the last one left.
async function runBatch() {
  const main = path.join(__dirname, file);
  const names = ["exports", "require", "module", "__filename", "__dirname"];
  const text = fs.readFileSync(main, "utf8").replace(/^#!.*/, "");
  const script = file.endsWith(".cjs") && require("vm").compileFunction(text, names);
  const globals = { ...supplied, ...(fs.existsSync(queues) && require(queues)) };
  const firstNames = new Set(Object.keys(globalThis));
  for (const [at, input] of stdin.split("\n").slice(2, -1).entries()) {
    for (const name of Object.keys(globalThis)) if (!firstNames.has(name)) delete globalThis[name];
    Object.assign(globalThis, globals);
    found = undefined;
    try {
      const own = { exports: {} };
      if (script) script.call(own.exports, own.exports, require, own, main, __dirname);
      else own.exports = await import(`${require("url").pathToFileURL(main)}?${at}`);
      // The line ends with the size of the next input.
      finish([...(await run(own.exports, input.replace(/\d+$/, ""))), "<done>\n"]);
    } catch {
      finish(["", "<failed>\n"]);
    }
  }
}

if (stdin.startsWith("-1\n")) runBatch();
else if (file.endsWith(".cjs")) run(require(path.join(__dirname, file))).then(finish);
else load(file).then(run).then(finish);
