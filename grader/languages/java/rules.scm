(method_declaration name: (_) @name parameters: (_) @parameters body: (_)? @body) @function
(constructor_declaration name: (_) @name body: (_) @body) @function
(lambda_expression) @function @lambdas
(lambda_expression body: (block) @body) @function
[(class_declaration name: (_) @name) (interface_declaration name: (_) @name)
  (enum_declaration name: (_) @name) (record_declaration name: (_) @name)] @class
(object_creation_expression (class_body) @class)
(class_declaration name: (_) @_name body: (_) @_body (#not-eq? @_name "Solution")
  (#not-match? @_body "\\bvoid\\s+main\\b")) @classes
[(block) (constructor_body)] @scope @block
(explicit_constructor_invocation) @first
[(for_statement) (enhanced_for_statement)] @scope @for
[(while_statement) (do_statement)] @while

(variable_declarator name: (_) @bind)
(variable_declarator name: (_) @bind value: (_) @value)
(_ type: (_) @type declarator: (variable_declarator name: (_) @bind))
(formal_parameter type: (_) @type name: (_) @bind)
[(catch_formal_parameter name: (_) @bind) (enhanced_for_statement name: (_) @bind)
  (resource name: (_) @bind) (instanceof_expression name: (_) @bind) (enum_constant name: (_) @bind)
  (type_pattern (identifier) @bind) (type_parameter (type_identifier) @bind)
  (record_pattern_component (identifier) @bind)]
(lambda_expression parameters: [(identifier) (inferred_parameters)] @bind)
(field_declaration (modifiers "static") type: (_) @_type
  declarator: (variable_declarator name: (_) @static) (#not-match? @_type "^Big"))
[(labeled_statement (identifier) @ignore) (break_statement (identifier) @ignore)
  (continue_statement (identifier) @ignore)]
[(package_declaration) (annotation) (marker_annotation)] @skip
(assignment_expression left: (_) @changed right: (_) @value)
(update_expression (_) @changed)

(field_access object: (_) @object field: (_) @property) @access
(scoped_type_identifier . (_) @object (type_identifier) @property .) @access
(method_invocation object: (_) @object name: (_) @property arguments: (_) @arguments) @access @called
(method_invocation !object name: (_) @called arguments: (_) @arguments)
(method_reference . (_) @object (identifier) @property) @access @called
(import_declaration (scoped_identifier) @import .)
(import_declaration (_) @import . (asterisk) @wildcard)
