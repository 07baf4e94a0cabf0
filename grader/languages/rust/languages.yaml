# docs/languages.md describes each key.
languages:
  rust:
    name: Rust
    extensions: [.rs]
    dialect: rust
    install: install Rust, as with `sudo apt install rustc`
    version: rustc --version
    home: rustc --print sysroot
    build: >-
      rustc -O --edition 2021 -A warnings -C codegen-units=1 -C strip=debuginfo
      -o program {source}
    build_options:
      - [-C linker=gcc]  # not for MSVC, whose own linker takes other options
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
          // Work out the answer, and print it.
      }
