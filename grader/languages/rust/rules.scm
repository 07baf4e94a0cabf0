(function_item name: (_) @name parameters: (_) @parameters body: (_) @body) @function
(function_item (function_modifiers ["const" "async"])) @unwatched
(closure_expression) @function @lambdas
[(impl_item) (trait_item name: (_) @name) (struct_item name: (_) @name)] @class
(mod_item name: (_) @namespace)
(block) @scope @block
(match_arm) @scope
(for_expression pattern: (_) @bind) @scope @for
[(while_expression) (loop_expression)] @while
(static_item (mutable_specifier)) @globals

[(parameter pattern: (_) @bind) (closure_parameters) @bind (let_declaration pattern: (_) @bind)
  (let_condition pattern: (_) @bind) (match_pattern) @bind (const_item name: (_) @bind)
  (static_item name: (_) @bind) (enum_item name: (_) @bind) (type_item name: (_) @bind)
  (type_parameter name: (_) @bind) (macro_definition name: (_) @bind)]
(let_declaration pattern: (identifier) @bind value: (_) @value)
(let_declaration pattern: (identifier) @bind type: (_) @type)
(parameter pattern: (identifier) @bind type: (_) @type)
[(field_declaration name: (_) @member) (enum_variant name: (_) @member)
  (function_signature_item name: (_) @member)]
[(field_initializer field: (_) @ignore) (field_pattern name: (field_identifier) @ignore)]
[(attribute_item) (inner_attribute_item) (lifetime) (label) (token_tree_pattern)] @skip
[(macro_invocation (token_tree) @tokens) (macro_rule right: (_) @tokens)]

(field_expression value: (_) @object field: (_) @property) @access
[(scoped_identifier path: (_) @object name: (_) @property)
  (scoped_type_identifier path: (_) @object name: (_) @property)] @access
(call_expression function: (_) @called arguments: (_) @arguments)
(generic_function function: (_) @called)
(macro_invocation macro: (identifier) @_name (#eq? @_name "vec")) @builtin
(use_declaration argument: [(identifier) (scoped_identifier)] @import)
(use_list [(identifier) (scoped_identifier) (self)] @import)
(use_as_clause path: (_) @import alias: (_) @alias)
(use_wildcard) @import @wildcard
(scoped_use_list path: (_) @prefix @skip) @group
(impl_item !trait type: (type_identifier) @bind @outer)  ; a driver may supply the type
