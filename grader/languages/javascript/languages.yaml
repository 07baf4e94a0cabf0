# docs/languages.md describes each key.
languages:
  javascript:
    name: JavaScript
    extensions: [.js, .mjs, .cjs]
    aliases: [node, nodejs]
    dialect: javascript
    start_ms: 50
    install: install Node.js, as with `sudo apt install nodejs`
    version: node --version
    home: node -p "path.resolve(process.execPath, '../..')"
    build: node --v8-pool-size=1 --no-warnings --check {source}
    artifacts: []
    run: >-
      node --v8-pool-size=1 --stack-size={stack_kib} --max-old-space-size={heap_mib}
      --max-semi-space-size=8 {source}
    env: {OPENSSL_CONF: /dev/null, UV_USE_IO_URING: "0", UV_THREADPOOL_SIZE: "2", ONLINE_JUDGE: "1"}
    overhead: 48
    reserve: 16
    out_of_memory: >-
      heap out of memory|Array buffer allocation failed|Fatal (JavaScript|process) (OOM|out of memory|invalid size)|std::bad_alloc
    example: |
      console.log(2 * Number(require("fs").readFileSync(0, "utf8")));
    starter: |
      const tokens = require("fs").readFileSync(0, "utf8").split(/\s+/).filter(Boolean);
      // Work out the answer, and print it with console.log.
