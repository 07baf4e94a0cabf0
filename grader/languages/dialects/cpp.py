from grader.languages.dialects.c import C

DIALECT = C()
