(function_definition name: (_) @name parameters: (_) @parameters) @function
(assignment left: (identifier) @name right: (lambda parameters: (_) @parameters)) @function
(class_definition name: (_) @name) @class
[(default_parameter) (typed_default_parameter)] @optional
(list_splat_pattern) @variadic
[(dictionary_splat_pattern) (keyword_separator) (positional_separator)] @implicit
(parameters . (_) @implicit (#match? @implicit "^(self|cls|this)\\b"))
(identifier) @use
[(comment) (string)] @text

((identifier) @stdin (#any-of? @stdin "stdin" "__stdin__" "fileinput"))
((string_content) @stdin (#any-of? @stdin "/dev/stdin" "/dev/fd/0"))
(call function: (_) @stdin (#match? @stdin "^(builtins\\.|raw_)?input$"))
(call function: (_) @stdin arguments: (argument_list . (_) @_first)
  (#match? @stdin "^(\\w+\\.)?(open|fdopen|read|FileIO|mmap|iter)$") (#any-of? @_first "0" "input"))
(module (expression_statement (assignment right: (identifier) @stdin (#eq? @stdin "input"))))
(default_parameter value: (identifier) @stdin (#eq? @stdin "input"))
(assignment left: (identifier) @name right: (attribute)) @reader
(expression_statement (call function: (_) @_call)
  (#match? @_call "^(input|(sys\\.)?stdin\\.(read|readline|reconfigure))$")) @pause
(call function: (identifier) @_call arguments: (argument_list (string)) (#eq? @_call "input")) @prompt
((identifier) @prints (#any-of? @prints "print" "stdout"))
(print_statement) @prints

; The places where a program ends: the file, its `__main__` guard and its main function.
(module (expression_statement) @outer_statement) @outer_block
(if_statement condition: (_) @_test consequence: (block (expression_statement) @outer_statement)
  (#match? @_test "__main__")) @outer_block
(function_definition name: (_) @_name body: (block (expression_statement) @outer_statement)
  (#eq? @_name "main")) @outer_block
