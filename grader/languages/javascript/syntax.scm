(function_declaration name: (_) @name parameters: (_) @parameters) @function
(generator_function_declaration name: (_) @name parameters: (_) @parameters) @function
(method_definition name: (_) @name parameters: (_) @parameters) @function
(variable_declarator name: (identifier) @name value: [
  (_ parameters: (_) @parameters) (arrow_function parameter: (_) @parameters)]) @function
(assignment_expression left: [(identifier) @name (member_expression property: (_) @name)] right: [
  (_ parameters: (_) @parameters) (arrow_function parameter: (_) @parameters)]) @function
(assignment_expression left: (_) @_left right: (function_expression name: (_) @name
  parameters: (_) @parameters) (#eq? @_left "module.exports")) @function
(pair key: (property_identifier) @name value: [
  (_ parameters: (_) @parameters) (arrow_function parameter: (_) @parameters)]) @function
(field_definition property: (_) @name value: [
  (_ parameters: (_) @parameters) (arrow_function parameter: (_) @parameters)]) @function
(class_declaration name: (_) @name) @class
(assignment_expression right: (class name: (_) @name)) @class
(variable_declarator name: (identifier) @name value: (class)) @class
; A name that may hold a function, as in `const f = memo(n => ...)`.
(variable_declarator name: (identifier) @name
  value: [(call_expression) (identifier) (member_expression) (parenthesized_expression)]) @computed
(assignment_pattern) @optional
(rest_pattern) @variadic
[(identifier) (shorthand_property_identifier)] @use @variable
(property_identifier) @use
[(comment) (string) (template_string) (regex)] @text

([(identifier) (property_identifier) (shorthand_property_identifier_pattern)] @stdin
  (#any-of? @stdin "stdin" "createInterface"))
((string_fragment) @stdin (#any-of? @stdin "/dev/stdin" "/dev/fd/0"))
(call_expression function: (_) @stdin arguments: (arguments . (number) @_first)
  (#match? @stdin "\\bread(File)?(Sync)?$") (#eq? @_first "0"))
(variable_declarator name: (identifier) @name value: (call_expression function: (_) @_call)
  (#match? @_call "\\b(createInterface|readFileSync)$")) @reader
(expression_statement (call_expression function: (_) @_call)
  (#match? @_call "^\\w+\\.close$|^process\\.stdin\\.(resume|setEncoding|setRawMode)$")) @pause
((member_expression) @prints (#any-of? @prints "console.log" "process.stdout"))

[(import_statement) (export_statement)] @module
((meta_property) @module (#eq? @module "import.meta"))

; For leftovers.py.
(program (_) @statement)
(program [(function_declaration) (generator_function_declaration) (class_declaration)] @definition)
(program (export_statement) @definition)
(program [(lexical_declaration) (variable_declaration)] @declaration)
(program (_ (variable_declarator) @declarator))
(program (_ (variable_declarator value: (_) @value)))
(variable_declarator name: (_) @binding)
[(formal_parameters) (import_clause)] @binding
(arrow_function parameter: (_) @binding)
(for_in_statement left: (_) @binding)
(shorthand_property_identifier_pattern) @variable
(program (expression_statement (assignment_expression left: (identifier) @assigned)))
[(call_expression) (new_expression)] @call
(import_statement source: (string (_) @name)) @import
(call_expression function: (identifier) @_call arguments: (arguments (string (_) @name))
  (#eq? @_call "require")) @import
(program (expression_statement (call_expression function: (_) @_call)
  (#match? @_call "^(describe|it|test|suite|expect|jest|QUnit|mocha|(before|after)(Each|All)?)\\b")) @test)
((member_expression) @outside (#any-of? @outside "process.exit" "process.argv"))
((identifier) @outside (#any-of? @outside "prompt" "alert" "document" "window"))
