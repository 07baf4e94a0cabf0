const tokens = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
console.log(2 * tokens.at(-1));
