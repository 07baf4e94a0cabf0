# docs/languages.md describes each key.
version: 1
languages:
  python:
    name: Python
    extensions: [.py, .py3, .pyw]
    aliases: [python3]
    dialect: python
    run: "{python} {source}"
    env: {ONLINE_JUDGE: "1"}
    out_of_memory: '^MemoryError\b|^OSError: \[Errno 12\]'
    example: |
      print(2 * int(input()))
    starter: |
      import sys


      def main():
          tokens = sys.stdin.read().split()
          # Search, and print the answer.


      if __name__ == "__main__":
          main()

  c:
    name: C
    extensions: [.c]
    dialect: c
    install: install GCC, as with `sudo apt install gcc`
    version: gcc --version
    # Without gnu89-inline, a plain `inline` function links only where it happens to be inlined.
    build: >-
      gcc -O2 -w -pipe -std=gnu17 -fgnu89-inline -DONLINE_JUDGE -fmax-errors=10 -o program {source}
      -lm -pthread
    build_options:
      # Before glibc 2.34, a static program's threads need all of libpthread.
      - ["-static -Wl,--whole-archive -lpthread -Wl,--no-whole-archive"]
      - [-fuse-ld=gold -s -fno-use-linker-plugin]  # links in half the time
    run: "{box}/program"
    example: |
      #include <stdio.h>
      int main(void) { int n; return scanf("%d", &n) != 1 || printf("%d\n", 2 * n) < 0; }
    starter: |
      #include <stdio.h>

      int main(void) {
          char token[1024];
          while (scanf("%1023s", token) == 1) {
              // Keep what you need of the input.
          }
          // Search, and print the answer.
          return 0;
      }

  cpp:
    name: C++
    extensions: [.cpp, .cc, .cxx, .c++]
    aliases: [g++]
    dialect: cpp
    install: install GCC, as with `sudo apt install g++`
    version: g++ --version
    build: g++ -O2 -w -pipe -DONLINE_JUDGE -fmax-errors=10 -o program {source} -pthread
    build_options:
      - [-std=gnu++26, -std=gnu++23, -std=gnu++2b, -std=gnu++20, -std=gnu++2a, -std=gnu++17]
      - ["-static -Wl,--whole-archive -lpthread -Wl,--no-whole-archive"]
      - [-fuse-ld=gold -s -fno-use-linker-plugin]  # links in half the time
    run: "{box}/program"
    out_of_memory: "terminate called after throwing an instance of 'std::bad_alloc'"
    example: |
      #include <cstdio>
      int main() { int n; return scanf("%d", &n) != 1 || printf("%d\n", 2 * n) < 0; }
    starter: |
      #include <iostream>
      #include <string>
      #include <vector>
      using namespace std;

      int main() {
          vector<string> tokens;
          for (string token; cin >> token;) tokens.push_back(token);
          // Search, and print the answer.
          return 0;
      }

  java:
    name: Java
    extensions: [.java]
    dialect: java
    time_factor: 2
    start_ms: 100
    install: install a JDK, as with `sudo apt install default-jdk-headless`
    version: javac -version
    home: javac -J-XshowSettings:properties -version
    home_pattern: 'java\.home = (.+?)(?:.jre)?$'
    reads: [/etc/java*]
    build: >-
      javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData
      -J-XX:ActiveProcessorCount=1 -J-Xms64m -J-Xmx{heap_mib}m -J-Xss64m -J-Dfile.encoding=UTF-8
      -encoding UTF-8 -proc:none -nowarn -Xmaxerrs 10 -d . {source}
    artifacts: ["**/*.class"]
    # A small young generation: garbage must not count as the program's memory.
    run: >-
      java -XX:+UseSerialGC -XX:-UsePerfData -XX:ActiveProcessorCount=2
      -Xms16m -Xmn12m -Xmx{heap_mib}m -Xss{stack_mib}m -XX:MaxJavaStackTraceDepth=200
      -DONLINE_JUDGE=true -Dfile.encoding=UTF-8 -Djava.io.tmpdir={scratch} -cp {box} {main}
    env: {LD_LIBRARY_PATH: "{home}/lib/server:{home}/lib"}
    overhead: 40
    reserve: 64
    out_of_memory: 'java\.lang\.OutOfMemoryError(?!: unable to create)'
    example: |
      public class Main {
          public static void main(String[] args) {
              System.out.println(2 * new java.util.Scanner(System.in).nextInt());
          }
      }
    starter: |
      import java.util.*;

      class Main {
          public static void main(String[] args) {
              Scanner in = new Scanner(System.in);
              List<String> tokens = new ArrayList<>();
              while (in.hasNext()) tokens.add(in.next());
              // Search, and print the answer.
          }
      }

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
      // Search, and print the answer with console.log.

  rust:
    name: Rust
    extensions: [.rs]
    dialect: rust
    install: install Rust, as with `sudo apt install rustc` or rustup
    version: rustc --version
    home: rustc --print sysroot
    build: >-
      rustc -O --edition 2021 -A warnings -C codegen-units=1 -C linker=gcc -C strip=debuginfo
      -o program {source}
    build_options:
      - [-C target-feature=+crt-static]
    build_time: 30
    run: "{box}/program"
    env: {LD_LIBRARY_PATH: "{home}/lib"}
    reserve: 16
    out_of_memory: 'memory allocation of \d+ bytes failed'
    example: |
      fn main() {
          let mut line = String::new();
          std::io::stdin().read_line(&mut line).unwrap();
          println!("{}", 2 * line.trim().parse::<i32>().unwrap());
      }
    starter: |
      use std::io::Read;

      fn main() {
          let mut input = String::new();
          std::io::stdin().read_to_string(&mut input).unwrap();
          let tokens: Vec<&str> = input.split_whitespace().collect();
          // Search, and print the answer.
      }

  go:
    name: Go
    extensions: [.go]
    aliases: [golang]
    dialect: go
    install: install Go, as with `sudo apt install golang-go`
    version: go version
    home: go env GOROOT
    build: go build -p 2 "-ldflags=-s -w" -o program {source}
    build_time: 30
    run: "{box}/program"
    env:
      GOROOT: "{home}"
      GOCACHE: "{scratch}/cache"
      GOPATH: "{scratch}/go"
      GO111MODULE: "off"
      GOTOOLCHAIN: local
      CGO_ENABLED: "0"
      GOMAXPROCS: "2"
      GOMEMLIMIT: "{heap_mib}MiB"
    overhead: 32
    reserve: 4
    out_of_memory: 'fatal error: (runtime: )?(out of memory|cannot allocate memory)'
    example: |
      package main

      import "fmt"

      func main() {
          var n int
          fmt.Scan(&n)
          fmt.Println(2 * n)
      }
    starter: |
      package main

      import (
          "bufio"
          "os"
      )

      func main() {
          in := bufio.NewScanner(os.Stdin)
          in.Split(bufio.ScanWords)
          var tokens []string
          for in.Scan() {
              tokens = append(tokens, in.Text())
          }
          // Search, and print the answer.
      }
