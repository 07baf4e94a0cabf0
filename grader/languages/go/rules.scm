(function_declaration name: (_) @name body: (_) @body) @function
(method_declaration name: (_) @name @member body: (_) @body) @function
(func_literal body: (_) @body) @function @lambdas
(block) @scope @block
[(if_statement) (function_type) (method_elem)] @scope
(package_clause) @header
(for_statement) @scope
(for_statement [(for_clause) (range_clause)]) @for
((for_statement) @while (#not-match? @while "^for[^{\\n]*(;|\\brange\\b)"))

[(parameter_declaration name: (_) @bind) (variadic_parameter_declaration name: (_) @bind)
  (var_spec name: (identifier) @bind) (const_spec name: (identifier) @bind) (type_spec name: (_) @bind)
  (type_alias name: (_) @bind) (type_parameter_declaration name: (_) @bind)
  (range_clause left: (_) @bind) (short_var_declaration left: (_) @bind)
  (receive_statement left: (_) @bind) (type_switch_statement alias: (_) @bind)]
(short_var_declaration left: (expression_list . (identifier) @bind .) right: (expression_list . (_) @value .))
(var_spec name: (identifier) @bind value: (expression_list . (_) @value .))
[(field_declaration name: (_) @member) (method_elem name: (_) @member)]
(keyed_element . (literal_element (identifier) @ignore))
(assignment_statement left: (expression_list (_) @changed) right: (_) @value)
[(inc_statement (_) @changed) (dec_statement (_) @changed)]
(call_expression function: (_) @_f arguments: (argument_list (unary_expression operator: "&") @changed)
  (#match? @_f "[sS]can"))

(selector_expression operand: (_) @object field: (_) @property) @access
(qualified_type package: (_) @object name: (_) @property) @access
(call_expression function: (_) @called arguments: (_) @arguments)
(import_spec !name path: (_) @import)
(import_spec name: [(package_identifier) @alias (blank_identifier) @alias (dot) @wildcard] path: (_) @import)
