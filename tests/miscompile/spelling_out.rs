//! Replaces the ops that LLVM 22 lowers wrongly, or not at all, by others that mean the same.
//!
//! It works on the lines of LLVM's generic form, so that nothing of the product has a part in judging the product.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::programs::list;

const DYNAMIC: &str = "-9223372036854775808";

/// One that is `read_only` has properties, and so does not match.
static WRITABLE_BUFFER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"%(?<result>\w+) = "bufferization.to_buffer"\((?<source>\S+)\) : \((?<from>.*)\) -> (?<to>.*)"#)
        .unwrap()
});

/// One with dynamic sizes and no layouts.
static EXPAND_SHAPE: LazyLock<Regex> = LazyLock::new(|| {
    let op = r#"%(?<result>\w+) = "(?<dialect>tensor|memref).expand_shape"\((?<source>[^,]+), (?<operands>.*)\)"#;
    let properties = r"<\{.*static_output_shape = array<i64: (?<sizes>.*)>\}>";
    let types = r"\((?<from>\w+<\S+>), index.*\) -> (?<to>\S+)$";
    Regex::new(&format!("{op} {properties} : {types}")).unwrap()
});

/// One that has a size of zero.
static COLLAPSE_SHAPE: LazyLock<Regex> = LazyLock::new(|| {
    let op = r#"%(?<result>\w+) = "tensor.collapse_shape"\((?<source>\S+)\)"#;
    Regex::new(&format!(r"{op} <\{{reassociation = (?<groups>.*)\}}> : \((?<from>\S*[<x]0x\S+)\) -> (?<to>\S+)"))
        .unwrap()
});

/// One that has a mask, and writes to a tensor.
static TRANSFER_WRITE: LazyLock<Regex> = LazyLock::new(|| {
    let op = r#"%(?<result>\w+) = (?<start>"vector.transfer_write"\([^,]+), (?<base>[^,]+)"#;
    let middle = r"(?<middle>.*array<i32: 1, 1, \d+, 1>.* : \(vector<\S+>)";
    Regex::new(&format!(r"{op}{middle}, (?<tensor>tensor<\S+>)(?<other_types>.*) -> .*")).unwrap()
});

/// One that reads a tensor.
static GATHER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"%(?<result>\w+) = "vector.gather"\((?<base>[^,]+)(?<middle>.*) : \((?<tensor>tensor<\S+>),"#).unwrap()
});

pub fn spelled_out(line: &str) -> String {
    if line.contains(".to_buffer") {
        WRITABLE_BUFFER.replace(line, buffer_of_a_copy).into_owned()
    } else if line.contains(".expand_shape") {
        EXPAND_SHAPE.replace(line, reshape).into_owned()
    } else if line.contains(".collapse_shape") {
        COLLAPSE_SHAPE.replace(line, dynamic_collapse).into_owned()
    } else if line.contains(".transfer_write") {
        TRANSFER_WRITE.replace(line, write_to_a_copy).into_owned()
    } else if line.contains(".gather") {
        GATHER.replace(line, gather_from_a_buffer).into_owned()
    } else {
        line.to_owned()
    }
}

/// A write to the buffer must not show in the tensor, but `copy-before-write` forgets this copy.
fn buffer_of_a_copy(op: &Captures) -> String {
    let [result, source, from, to] = ["result", "source", "from", "to"].map(|name| &op[name]);
    format!(
        "%copy_{result} = bufferization.alloc_tensor() copy({source}) : {from}\n\
         %{result} = bufferization.to_buffer %copy_{result} : {from} to {to}"
    )
}

/// LLVM ignores `output_shape` and divides, which fails for a zero and for two dynamic sizes in a group.
fn reshape(op: &Captures) -> String {
    let [result, dialect, source, from, to] = ["result", "dialect", "source", "from", "to"].map(|name| &op[name]);
    let mut text = String::new();
    let mut operands = op["operands"].split(", ");
    let mut sizes = Vec::new();
    for (dim, size) in op["sizes"].split(", ").enumerate() {
        if size == DYNAMIC {
            sizes.push(operands.next().unwrap().to_owned());
        } else {
            text += &format!("%size_{result}_{dim} = arith.constant {size} : index\n");
            sizes.push(format!("%size_{result}_{dim}"));
        }
    }

    let mut shape = format!("%shape_{result}");
    let rank = sizes.len();
    text += &format!("{shape} = tensor.from_elements {} : tensor<{rank}xindex>\n", list(sizes));
    if dialect == "memref" {
        let types = format!("tensor<{rank}xindex> to memref<{rank}xindex>");
        text += &format!("{shape}_buffer = bufferization.to_buffer {shape} read_only : {types}\n");
        shape += "_buffer";
    }
    text + &format!("%{result} = {dialect}.reshape {source}({shape}) : ({from}, {dialect}<{rank}xindex>) -> {to}")
}

/// LLVM takes `? * 0` to be `?` in a tensor and `0` in its buffer, and then allocates with too few sizes.
fn dynamic_collapse(op: &Captures) -> String {
    let [result, source, groups, from, to] = ["result", "source", "groups", "from", "to"].map(|name| &op[name]);
    let dynamic_from = with_zeros_dynamic(from);
    let dynamic_to = with_zeros_dynamic(to);
    format!(
        "%whole_{result} = tensor.cast {source} : {from} to {dynamic_from}\n\
         %flat_{result} = tensor.collapse_shape %whole_{result} {groups} : {dynamic_from} into {dynamic_to}\n\
         %{result} = tensor.cast %flat_{result} : {dynamic_to} to {to}"
    )
}

/// `tensor<?x2xf32>` for `tensor<0x2xf32>`
fn with_zeros_dynamic(tensor: &str) -> String {
    let parts = tensor.trim_start_matches("tensor<").split('x').map(|part| if part == "0" { "?" } else { part });
    format!("tensor<{}", parts.collect::<Vec<_>>().join("x"))
}

/// LLVM overlooks the mask where a vector is as large as its tensor, and loses the elements that should stay.
fn write_to_a_copy(op: &Captures) -> String {
    let [result, start, base, middle, tensor, other_types] =
        ["result", "start", "base", "middle", "tensor", "other_types"].map(|name| &op[name]);
    let memref = tensor.replace("tensor", "memref");
    format!(
        "%copy_{result} = bufferization.alloc_tensor() copy({base}) : {tensor}\n\
         %buffer_{result} = bufferization.to_buffer %copy_{result} : {tensor} to {memref}\n\
         {start}, %buffer_{result}{middle}, {memref}{other_types} -> ()\n\
         %{result} = bufferization.to_tensor %buffer_{result} restrict : {memref} to {tensor}"
    )
}

/// LLVM gathers only where it knows the strides, which it does not for a tensor that is a parameter.
fn gather_from_a_buffer(op: &Captures) -> String {
    let [result, base, middle, tensor] = ["result", "base", "middle", "tensor"].map(|name| &op[name]);
    let memref = tensor.replace("tensor", "memref");
    format!(
        "%buffer_{result} = bufferization.to_buffer {base} read_only : {tensor} to {memref}\n\
         %{result} = \"vector.gather\"(%buffer_{result}{middle} : ({memref},"
    )
}
