"""In the sandbox, `grader` cannot be imported, so a copy of that module replaces this file."""

from grader.locale.message import Message, authored, msg

__all__ = ["Message", "authored", "msg"]
