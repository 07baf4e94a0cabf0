# docs/languages.md describes each key.
languages:
  python:
    name: Python
    extensions: [.py, .py3, .pyw, .ipynb]
    aliases: [python3]
    dialect: python
    artifacts: []  # for a course that adds a `build` command, such as a linter
    run: "{python} {source}"
    # For packages: threads would only add to the CPU time that is charged, and there is no screen.
    env: {ONLINE_JUDGE: "1", OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1", MPLBACKEND: Agg}
    out_of_memory: '^MemoryError\b|^OSError: \[Errno 12\]'
    example: |
      print(2 * int(input()))
    starter: |
      import sys


      def main():
          tokens = sys.stdin.read().split()
          # Work out the answer, and print it.


      if __name__ == "__main__":
          main()
