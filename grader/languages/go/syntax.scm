(function_declaration name: (_) @name parameters: (_) @parameters) @function
(method_declaration name: (_) @name parameters: (_) @parameters) @function
(method_declaration receiver: (parameter_list (parameter_declaration
  type: [(type_identifier) @name (pointer_type (type_identifier) @name)]))) @class
(source_file (type_declaration (_ name: (_) @name) @class))
[(identifier) (type_identifier) (field_identifier)] @use
[(comment) (interpreted_string_literal) (raw_string_literal) (rune_literal)] @text

(function_declaration name: (_) @main (#any-of? @main "main" "init"))
([(identifier) (field_identifier)] @stdin (#match? @stdin "^(Stdin|Scan|Scanf|Scanln|NewFile)$"))
((selector_expression) @stdin (#match? @stdin "^syscall\\.(Read|Mmap)$"))
((interpreted_string_literal) @stdin (#match? @stdin "/dev/stdin|/fd/0"))

(package_clause) @package
(import_declaration) @imports
(import_spec !name path: (_) @import)
(import_spec name: (_) @global)
(selector_expression operand: (identifier) @qualifier)
(qualified_type package: (_) @qualifier)
(range_clause right: (_) @range)
(function_declaration name: (_) @global)
(source_file (type_declaration (_ name: (_) @global)))
(source_file (_ [(var_spec (identifier) @global) (const_spec (identifier) @global)]))
(source_file (var_declaration (_ (var_spec (identifier) @global))))
(source_file (var_declaration) @state)
