[(function_declaration name: (_) @name body: (_) @body)
  (generator_function_declaration name: (_) @name body: (_) @body)
  (function_expression name: (_)? @name body: (_) @body)
  (generator_function name: (_)? @name body: (_) @body)
  (method_definition name: (_) @name @member body: (_) @body)
  (arrow_function body: (_) @body)] @function
(arrow_function) @lambdas
; These can be suspended, and then another call of one is no recursion.
[(generator_function_declaration) (generator_function) (method_definition "*") (_ "async")] @unwatched
[(class_declaration name: (_) @name) (class name: (_)? @name)] @class @classes
(statement_block) @block
(hash_bang_line) @header
[(for_statement) (for_in_statement)] @for
[(while_statement) (do_statement)] @while

(formal_parameters) @bind
(arrow_function parameter: (_) @bind)
(catch_clause parameter: (_) @bind)
(for_in_statement left: (_) @bind)
(variable_declarator name: (_) @bind)
(variable_declarator name: (identifier) @bind value: (_) @value)
(variable_declarator name: (object_pattern [(shorthand_property_identifier_pattern) @bind @property
  (pair_pattern key: (_) @property value: (identifier) @bind)]) value: (_) @value)
[(pair key: (_) @member) (shorthand_property_identifier) @member (field_definition property: (_) @member)]
(assignment_expression left: (member_expression property: (_) @member))
(assignment_expression left: (_) @changed right: (_) @value)
(augmented_assignment_expression left: (_) @changed)
(update_expression argument: (_) @changed)
(subscript_expression) @element

(member_expression object: (_) @object property: (_) @property) @access
(subscript_expression object: (_) @object index: (string) @property) @access
(call_expression function: (_) @called arguments: (_) @arguments)
(new_expression constructor: (_) @called)
[(array) (string)] @builtin
(call_expression function: (_) @_f arguments: (arguments . [(string) (template_string)] @module)
  (#any-of? @_f "require" "import")) @load
(import_statement (import_clause [(identifier) @alias (namespace_import (identifier) @alias)])
  source: (_) @import)
(import_statement (import_clause (named_imports) @group) source: (_) @prefix)
(import_specifier name: (_) @import alias: (_)? @alias)
(import_statement . source: (_) @import @wildcard)
