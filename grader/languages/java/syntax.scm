(method_declaration name: (_) @name parameters: (_) @parameters body: (_)) @function
(class_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @class
(enum_declaration name: (_) @name) @class
(record_declaration name: (_) @name) @class
(spread_parameter) @variadic
[(identifier) (type_identifier)] @use
[(line_comment) (block_comment) (string_literal) (character_literal)] @text

(method_declaration type: (void_type) name: (_) @main (#eq? @main "main"))
((field_access) @stdin (#match? @stdin "^(java\\.\\w+\\.)?(System|FileDescriptor)\\s*\\.\\s*in$"))
(method_invocation name: (_) @stdin (#any-of? @stdin "console" "readln"))
((string_fragment) @stdin (#eq? @stdin "/dev/stdin"))
(object_creation_expression arguments: (argument_list . (identifier) @stdin (#eq? @stdin "in")))
(variable_declarator name: (_) @name value: (object_creation_expression type: (_) @_type)
  (#match? @_type "(Scanner|Reader)$")) @reader
(expression_statement (method_invocation name: (_) @_call arguments: (_) @_arguments)
  (#any-of? @_call "close" "read" "readLine" "nextLine" "next") (#eq? @_arguments "()")) @pause

(package_declaration [(identifier) (scoped_identifier)] @name) @package @heading
(import_declaration) @heading
(program (_ (modifiers "public" @public) name: (_) @name body: [
  (class_body) (interface_body) (enum_body)]))
((type_identifier) @supplied (#any-of? @supplied "Pair" "TreeNode" "ListNode"))
((import_declaration) @javafx (#match? @javafx "\\bjavafx\\.util\\.(Pair|\\*)"))
((import_declaration) @test_import (#match? @test_import "\\b(junit|testng|hamcrest|assertj)\\b"))
(method_declaration
  (modifiers [(marker_annotation name: (_) @_name) (annotation name: (_) @_name)])
  (#match? @_name "(Test|(Before|After)(Each|All|Class|Method)?)$")) @test
