// Calls a function. Its arguments: the submission's file, and the function's name.
const fs = require("fs");
const path = require("path");

const [file, name] = process.argv.splice(2);
const args = (0, eval)(fs.readFileSync(0, "utf8"));
Object.defineProperty(process, "stdout", { get: () => process.stderr });

function ownerOf(places) {
  for (const place of places) {
    try {
      const owner = place();
      if (typeof owner[name] === "function") return owner;
    } catch (error) {
      if (!/^[\w$]+ is not (defined|a constructor)$|^Cannot access 'Solution'/.test(error.message)) throw error;
    }
  }
  throw new TypeError(`${name} must be a function at the top level, or a method of class Solution`);
}

function toJson(value) {
  if (typeof value === "string") return JSON.stringify(value);
  if (value === undefined || value === null) return "null";
  if (["number", "bigint", "boolean"].includes(typeof value)) return String(value);
  if (!value[Symbol.iterator]) return "{}";
  return `[${Array.from(value, toJson).join(",")}]`;
}

function finish(result) {
  const data = Buffer.from(toJson(result));
  for (let at = 0; at < data.length; ) at += fs.writeSync(1, data, at);
}

function call(exported) {
  const places = [...globalThis.graderPlaces, () => exported.default ?? {}];
  const result = ownerOf(places)[name](...args);
  if (result instanceof Promise) result.then(finish);
  else finish(result);
}

// A file with a trial call throws its places just before it.
function stopped(thrown) {
  if (!thrown || thrown !== globalThis.graderPlaces) throw thrown;
  return {};
}

function load(script) {
  try {
    return require(script);
  } catch (thrown) {
    return stopped(thrown);
  }
}

const submission = path.join(__dirname, file);
if (file.endsWith(".mjs")) import(require("url").pathToFileURL(submission)).catch(stopped).then(call);
else call(load(submission));
