(function_item name: (_) @name parameters: (_) @parameters) @function
(impl_item type: (type_identifier) @name) @class
(struct_item name: (_) @name) @class @struct
(mod_item name: (_) @name) @namespace
(self_parameter) @implicit
[(identifier) (type_identifier) (field_identifier)] @use
[(line_comment) (block_comment) (string_literal) (raw_string_literal) (char_literal)] @text

(source_file (function_item name: (_) @main (#eq? @main "main")))
((identifier) @stdin (#any-of? @stdin "stdin" "Stdin" "from_raw_fd"))
((string_literal) @stdin (#match? @stdin "/dev/stdin|/fd/0"))
(foreign_mod_item) @stdin

(parameter type: (_) @parameter_type)
(field_declaration name: (_) @name type: (primitive_type)) @value_field
(field_declaration name: (_) @name type: (generic_type)) @link_field
