(function_definition name: (_) @name parameters: (_) @parameters body: (_) @body) @function
(lambda body: (_) @body) @function @lambdas
(return_statement (generator_expression) @function)  ; it runs after the function has returned
(class_definition name: (_) @name) @class
(class_definition name: (_) @_name (#not-eq? @_name "Solution")) @classes
(block) @block
(future_import_statement) @header @skip
[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)]
  @scope @comprehensions
(for_statement) @for
(while_statement) @while

[(parameters) (lambda_parameters) (as_pattern_target)] @bind
(assignment left: (_) @bind)
(assignment left: (identifier) @bind right: (_) @value)
(assignment left: (identifier) @bind type: (_) @type)
(default_parameter name: (_) @bind value: (_) @value)
(typed_parameter (identifier) @bind type: (_) @type)
(for_statement left: (_) @bind)
(for_in_clause left: (_) @bind)
(named_expression name: (_) @bind @leaks)
(case_pattern (dotted_name . (identifier) @bind .))
(keyword_pattern (dotted_name . (identifier) @bind .))
(splat_pattern (identifier) @bind)
(as_pattern (case_pattern) (identifier) @bind)
(keyword_pattern . (identifier) @ignore)
(global_statement (identifier) @bind @outer)
(keyword_argument name: (_) @ignore)
(type) @skip
(subscript) @element
(assignment left: (attribute attribute: (_) @member))
(assignment left: (pattern_list (attribute attribute: (_) @member)))
(assignment left: [(attribute) (subscript)] @changed right: (_) @value)
(augmented_assignment left: (_) @changed)
(assignment left: (pattern_list [(attribute) (subscript)] @changed))
(function_definition body: (block (global_statement) @globals))

(attribute object: (_) @object attribute: (_) @property) @access
(call function: (_) @called arguments: (_) @arguments)
(call function: (identifier) @_f arguments: (argument_list . (_) @object . (string) @property)
  (#eq? @_f "getattr")) @access @called
(subscript value: (_) @object subscript: (string) @property (#eq? @object "__builtins__")) @access
(subscript value: [(attribute object: (_) @object attribute: (_) @_f)
  (call function: (_) @_f arguments: (argument_list (_) @object))] subscript: (string) @property
  (#any-of? @_f "__dict__" "vars")) @access
[(list) (list_comprehension) (dictionary) (set) (string)] @builtin
(call function: (identifier) @_f (#any-of? @_f "list" "sorted" "dict" "set" "str")) @builtin

(import_statement name: (dotted_name) @import @package)
(import_from_statement name: (dotted_name) @import)
(aliased_import name: (_) @import alias: (_) @alias)
(wildcard_import) @import @wildcard
(import_from_statement module_name: (_) @prefix @skip) @group
(call function: (_) @loader arguments: (argument_list . [(string) @module
  (keyword_argument value: (string) @module)])) @load
(subscript value: (_) @_f subscript: (string) @module (#eq? @_f "sys.modules")) @load
