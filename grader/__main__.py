"""Starts the `grader` command. Imports come later, so that an early Ctrl-C shows no traceback."""

import sys


def main() -> None:
    try:
        from grader import cli

        cli.main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
