; C++ uses these queries too.
(function_definition declarator: [
  (function_declarator declarator: (_) @name parameters: (_) @parameters)
  (pointer_declarator (function_declarator declarator: (_) @name parameters: (_) @parameters))
  (pointer_declarator (pointer_declarator
    (function_declarator declarator: (_) @name parameters: (_) @parameters)))
  (pointer_declarator (pointer_declarator (pointer_declarator
    (function_declarator declarator: (_) @name parameters: (_) @parameters))))]) @function
((parameter_declaration) @implicit (#eq? @implicit "void"))
(struct_specifier name: (_) @name body: (_)) @class
(type_definition declarator: (type_identifier) @name) @alias
[(identifier) (field_identifier)] @use
[(comment) (string_literal) (char_literal)] @text

((identifier) @main (#eq? @main "main"))
([(identifier) (preproc_arg)] @stdin
  (#match? @stdin "\\b(stdin|STDIN_FILENO|scanf|scanf_s|getchar|getchar_unlocked|gets)\\b"))
((string_content) @stdin (#any-of? @stdin "/dev/stdin" "/dev/fd/0"))
((call_expression) @stdin (#match? @stdin "^(read|fdopen|fstat)\\s*\\(\\s*0\\s*,"))
((expression_statement) @pause (#match? @pause "^(getchar\\s*\\(\\s*\\)|getc\\s*\\(stdin\\))\\s*;$"))

(preproc_def name: (_) @macro)
(preproc_ifdef "#ifdef" name: (_) @name (#match? @name "^(?!ONLINE_JUDGE$)[A-Z][A-Z0-9_]*$")) @disabled
(preproc_ifdef "#ifndef" name: (_) @name (#eq? @name "ONLINE_JUDGE")) @disabled
(preproc_if condition: (number_literal) @name (#eq? @name "0")) @disabled
((function_definition) @void_main (#match? @void_main "^void\\s+main\\s*\\("))
