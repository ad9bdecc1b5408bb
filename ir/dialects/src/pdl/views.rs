//! Typed views of the ops.

mlir_core::views! {
    pub struct Pattern { region body = "bodyRegion" }
    pub struct Operation = "pdl.operation" {
        variadic_operand operand_values, variadic_operand attribute_values, variadic_operand type_values
    }
    /// `pdl.result` or `pdl.results`.
    pub struct Projection { variadic_operand source = "parent" }
    pub struct Rewrite = "pdl.rewrite" {
        optional_operand root, variadic_operand external_args, region body = "bodyRegion"
    }
    pub struct Replace { operand op_value, optional_operand repl_operation, variadic_operand repl_values }
}
