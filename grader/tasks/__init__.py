"""The kinds of thing that a student may be asked to write, behind one interface."""

from grader.tasks.function import Convention, FunctionTask
from grader.tasks.stdio import StdioTask
from grader.tasks.task import Execution, Likelihood, Task

__all__ = ["Convention", "Execution", "FunctionTask", "Likelihood", "StdioTask", "Task"]
