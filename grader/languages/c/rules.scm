; C++ uses these queries too.
(function_definition body: (_) @body) @function
(function_definition declarator: [
  (function_declarator declarator: (_) @name parameters: (_) @parameters)
  (_ (function_declarator declarator: (_) @name parameters: (_) @parameters))
  (_ (_ (function_declarator declarator: (_) @name parameters: (_) @parameters)))
  (_ (_ (_ (function_declarator declarator: (_) @name parameters: (_) @parameters))))]) @function
(struct_specifier name: (_) @name body: (_)) @class
(struct_specifier !name body: (_)) @class
(union_specifier name: (_) @name body: (_)) @class
(compound_statement) @scope @block
(for_statement) @scope @for
(while_statement) @while
(do_statement condition: (_) @_test (#not-match? @_test "^\\(\\s*(0|false)\\s*\\)$")) @while

(declaration declarator: (_) @bind)
(declaration type: (_) @type declarator: (identifier) @bind)
(init_declarator declarator: (identifier) @bind value: (_) @value)
(parameter_declaration declarator: (_) @bind)
(field_declaration declarator: (_) @bind)
(type_definition declarator: (_) @bind)
(enumerator name: (_) @bind)
(enum_specifier name: (_) @bind)
; A prototype defines nothing: it may well be of a library's function.
(declaration declarator: (function_declarator parameters: (parameter_list
  (parameter_declaration type: (primitive_type))) @_list) @skip (#not-match? @_list "="))
(declaration declarator: (function_declarator parameters: (_) @scope))
(field_declaration declarator: (function_declarator parameters: (_) @scope))
(field_designator (_) @ignore)
(assignment_expression left: (_) @changed right: (_) @value)
(update_expression argument: (_) @changed)
(call_expression function: (identifier) @_f arguments: (argument_list (pointer_expression) @changed)
  (#match? @_f "scanf$"))
(call_expression function: (identifier) @_f arguments: (argument_list . (_) @changed)
  (#any-of? @_f "memset" "memcpy" "strcpy"))

(field_expression argument: (_) @object field: (_) @property) @access
(call_expression function: (_) @called arguments: (_) @arguments)
(preproc_include path: (_) @import @wildcard)
(preproc_def name: (_) @name value: (_)? @value) @macro
(preproc_function_def name: (_) @name parameters: (_) @parameters @skip value: (_)? @value) @macro
(preproc_ifdef name: (_) @skip)
(preproc_defined) @skip
(preproc_ifdef "#ifdef" name: (_) @name (#match? @name "^(?!ONLINE_JUDGE$)[A-Z][A-Z0-9_]*$")) @disabled
(preproc_ifdef "#ifndef" name: (_) @name (#eq? @name "ONLINE_JUDGE")) @disabled
(preproc_if condition: (number_literal) @name (#eq? @name "0")) @disabled
