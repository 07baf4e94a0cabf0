# docs/languages.md describes each key.
languages:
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
          // Work out the answer, and print it.
      }
