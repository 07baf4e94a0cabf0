version: 1
languages:
  python: {time_factor: 2}
  shell:
    name: Shell
    aliases: [sh]
    extensions: [.sh]
    build: sh -n {source}
    artifacts: []
    run: sh {source}
    env: {WORD: HALF}
    time_factor: 1.5
    install: install a POSIX shell
    example: read n; echo $((2 * n))
