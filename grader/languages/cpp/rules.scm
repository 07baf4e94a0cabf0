(lambda_expression body: (_) @body) @function @lambdas
(function_definition (type_qualifier) @_word (#match? @_word "^const(expr|eval)")) @unwatched
(function_definition declarator: (function_declarator declarator: (qualified_identifier) @member @skip))
(class_specifier name: (_) @name body: (_)) @class
(class_specifier name: (_) @_name body: (_) (#not-eq? @_name "Solution")) @classes
(namespace_definition name: (_) @name) @class
(for_range_loop declarator: (_) @bind) @scope @for

(optional_parameter_declaration declarator: (_) @bind)
(variadic_parameter_declaration declarator: (_) @bind)
(parameter_declaration type: (_) @type declarator: (reference_declarator (identifier) @bind))
(type_parameter_declaration (type_identifier) @bind)
(alias_declaration name: (_) @bind)
(lambda_capture_initializer left: (_) @bind)
(binary_expression left: (_) @_in operator: ">>" right: (_) @changed (#match? @_in "^(std::)?cin\\b"))

(qualified_identifier scope: (_) @object name: (_) @property) @access
(qualified_identifier scope: (_) name: [(template_type name: (_) @ignore)
  (template_function name: (_) @ignore) (qualified_identifier scope: (_) @ignore) @ignore])
(template_method name: (_) @ignore)
(using_declaration "namespace" (_) @import @wildcard @using)
(using_declaration "using" . (qualified_identifier) @import @using)
(namespace_alias_definition name: (_) @alias (_) @import @using)
