from grader.languages.dialects.plain import Dialect

DIALECT = Dialect()
