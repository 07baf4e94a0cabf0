# docs/languages.md describes each key.
languages:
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
      - - -static -Wl,--whole-archive -lpthread -Wl,--no-whole-archive
        - -Wl,-stack_size,0x20000000  # macOS links nothing statically, and takes this at most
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
          // Work out the answer, and print it.
          return 0;
      }
