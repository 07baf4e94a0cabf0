# docs/languages.md describes each key.
languages:
  cpp:
    name: C++
    extensions: [.cpp, .cc, .cxx, .c++]
    aliases: [g++]
    dialect: cpp
    install: install GCC, as with `sudo apt install g++`
    version: g++ --version
    build: g++ -O2 -w -pipe -DONLINE_JUDGE -fmax-errors=10 -o program {source} -pthread
    build_options:
      # Not C++26, which refuses code that the older compilers take.
      - [-std=gnu++23, -std=gnu++2b, -std=gnu++20, -std=gnu++2a, -std=gnu++17]
      - - -static -Wl,--whole-archive -lpthread -Wl,--no-whole-archive
        - -Wl,-stack_size,0x20000000  # macOS links nothing statically, and takes this at most
      - [-fuse-ld=gold -s -fno-use-linker-plugin]  # links in half the time
    run: "{box}/program"
    out_of_memory: "(throwing an instance of '|uncaught exception of type )std::bad_alloc"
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
          // Work out the answer, and print it.
          return 0;
      }
