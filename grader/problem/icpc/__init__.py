"""ICPC/Kattis problem packages, legacy and 2025-09, loaded into the same model as our own."""

from grader.problem.icpc.package import is_package, load_package

__all__ = ["is_package", "load_package"]
