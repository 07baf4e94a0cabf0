; In addition to the queries of C.
(function_definition declarator: (reference_declarator
  (function_declarator declarator: (_) @name parameters: (_) @parameters))) @function
(init_declarator declarator: (identifier) @name
  value: (lambda_expression (abstract_function_declarator parameters: (_) @parameters))) @function @generic
(template_declaration) @generic
(class_specifier name: (_) @name body: (_)) @class
(alias_declaration name: (_) @name) @alias
(namespace_definition name: (_) @name) @namespace
(optional_parameter_declaration) @optional
(raw_string_literal) @text
((function_definition) @untyped_main (#match? @untyped_main "^main\\s*\\("))

([(identifier) (preproc_arg)] @stdin (#match? @stdin "\\bw?cin\\b"))
(using_declaration) @pause
((expression_statement) @pause (#match? @pause
  "^(std::)?cin\\s*\\.\\s*(get\\s*\\(\\s*\\)|(ignore|tie|sync_with_stdio|exceptions|clear)\\b[^>]*(>::max[^>]*)?)\\s*;$"))
