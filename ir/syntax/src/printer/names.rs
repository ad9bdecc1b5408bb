//! The names that values and blocks are printed with.

use std::ops::Range;

use crate::{PrintOptions, ResultNamesSince};
use mlir_core::Version;
use mlir_core::def::Standing;
use mlir_core::render::Writer;
use mlir_core::{BlockId, Ir, Op, Region, Value, ValueId, ValueOrigin};
use rustc_hash::FxHashSet;

use crate::{ArgumentNames, ResultNames};

#[derive(Clone, Copy, Default)]
struct Entry {
    start: u32,
    end: u32,
    /// One more than its position in a group of several results; zero if it stands alone.
    member: u32,
}

#[derive(Default)]
pub struct PrintedNames {
    text: String,
    values: Vec<Entry>,
    blocks: Vec<Range<u32>>,
}

/// What a region's numbering starts from.
#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

impl PrintedNames {
    /// No names yet, for the caller to set.
    pub fn empty(ir: &Ir) -> Self {
        Self {
            text: String::new(),
            values: vec![Entry::default(); ir.value_count()],
            blocks: vec![0..0; ir.block_count()],
        }
    }

    /// The names that MLIR gives to all that is in an op. The generic form numbers each value once, and no op names any.
    pub fn of(root: Op, options: PrintOptions) -> Self {
        let mut numbering = Numbering {
            names: Self::empty(root.segment.ir),
            generic: options.generic,
            version: options.version(),
            next: Counters::default(),
            taken: FxHashSet::default(),
            scope: Vec::new(),
        };
        numbering.results(root);
        numbering.regions(root.regions());
        numbering.names
    }

    /// `name` has its `%`. `member` is the value's position in a group of several results.
    pub fn set_value(&mut self, value: ValueId, name: &str, member: Option<u32>) {
        let Range { start, end } = self.store(&[name]);
        self.values[value.as_u32() as usize] = Entry { start, end, member: member.map_or(0, |position| position + 1) };
    }

    /// `name` has its `^`.
    pub fn set_block(&mut self, block: BlockId, name: &str) {
        self.blocks[block.as_u32() as usize] = self.store(&[name]);
    }

    fn store(&mut self, parts: &[&str]) -> Range<u32> {
        let start = self.text.len() as u32;
        for part in parts {
            self.text.push_str(part);
        }
        start..self.text.len() as u32
    }

    #[inline]
    fn entry(&self, value: ValueId) -> (&str, u32) {
        let entry = self.values[value.as_u32() as usize];
        let name = &self.text[entry.start as usize..entry.end as usize];
        (if name.is_empty() { "<<UNKNOWN SSA VALUE>>" } else { name }, entry.member)
    }

    pub fn block(&self, block: BlockId) -> &str {
        let range = &self.blocks[block.as_u32() as usize];
        if range.is_empty() { "^INVALIDBLOCK" } else { &self.text[range.start as usize..range.end as usize] }
    }

    /// `%name` or `%name#1`
    #[inline]
    pub fn write_use(&self, value: ValueId, writer: &mut Writer) {
        let (name, member) = self.entry(value);
        writer.text(name);
        if member > 0 {
            writer.text("#").number(member - 1);
        }
    }

    /// `%a, %b:2 = `, or nothing.
    pub fn write_results(&self, op: Op, writer: &mut Writer) {
        let mut results = op.results().map(|result| self.entry(result.id)).peekable();
        while let Some((name, member)) = results.next() {
            writer.text(name);
            let rest = std::iter::from_fn(|| results.next_if(|&(_, member)| member > 1)).count();
            if member > 0 {
                writer.text(":").number(rest + 1);
            }
            writer.text(if results.peek().is_some() { ", " } else { " = " });
        }
    }
}

struct Numbering {
    names: PrintedNames,
    generic: bool,
    version: Version,
    next: Counters,
    taken: FxHashSet<String>,
    /// What is in `taken`, in order, so that a region's names are freed when it ends.
    scope: Vec<String>,
}

impl Numbering {
    /// A region is numbered before those in it, and the last of them goes first.
    fn regions<'a>(&mut self, regions: impl DoubleEndedIterator<Item = Region<'a>>) {
        let start = self.next;
        let outer = self.scope.len();
        for region in regions.rev() {
            if !self.generic {
                self.next = start;
            }
            let mut inner = Vec::new();
            self.region(region, &mut inner);
            self.regions(inner.into_iter());
            for name in self.scope.drain(outer..) {
                self.taken.remove(&name);
            }
        }
    }

    fn region<'a>(&mut self, region: Region<'a>, inner: &mut Vec<Region<'a>>) {
        if !self.generic
            && let Some(op) = region.op()
            && let Some(ArgumentNames(name_arguments)) = op.def().get()
        {
            name_arguments(op, region, &mut |value, name| self.name(value, name));
        }
        for (index, block) in region.blocks().enumerate() {
            self.names.blocks[block.id.as_u32() as usize] =
                self.names.store(&["^bb", itoa::Buffer::new().format(index)]);
            for argument in block.args() {
                match index {
                    _ if self.is_named(argument) => {}
                    0 => self.entry_argument(argument),
                    _ => self.name(argument, ""),
                }
            }
            for op in block.ops() {
                self.results(op);
                inner.extend(op.regions());
            }
        }
    }

    fn is_named(&self, value: Value) -> bool {
        self.names.values[value.id.as_u32() as usize].end > 0
    }

    fn entry_argument(&mut self, argument: Value) {
        self.name(argument, &["arg", itoa::Buffer::new().format(self.next.argument)].concat());
        self.next.argument += 1;
    }

    fn results(&mut self, op: Op) {
        let def = op.def();
        if def.standing == Standing::Opaque {
            // What its text declares for its regions.
            for operand in op.operands() {
                if matches!(operand.origin(), ValueOrigin::Unknown) && !self.is_named(operand) {
                    self.entry_argument(operand);
                }
            }
        }
        let Some(first) = op.results().next() else { return };
        match def.get::<ResultNames>() {
            _ if self.generic => {}
            _ if self.version > Version::BUILT_IN
                && let Some(ResultNamesSince(since, names)) = def.get()
                && self.version >= *since =>
            {
                for (result, name) in op.results().zip(*names) {
                    self.name(result, name);
                }
            }
            Some(ResultNames(name)) => name(op, &mut |value, name| self.name(value, name)),
            None if def.results.len() > 1 && !op.has_tag("OpAsmOpInterface") => {
                for group in def.results.iter().filter(|group| !group.name.is_empty()) {
                    if let Some(value) = op.group(group.name).next() {
                        self.name(value, group.name);
                    }
                }
            }
            None => {}
        }
        if !self.is_named(first) {
            self.name(first, "");
        }
        // A result with no name joins the group before it.
        for (previous, result) in op.results().zip(op.results().skip(1)) {
            if !self.is_named(result) {
                let group = &mut self.names.values[previous.id.as_u32() as usize];
                group.member = group.member.max(1);
                self.names.values[result.id.as_u32() as usize] = Entry { member: group.member + 1, ..*group };
            }
        }
    }

    /// An empty name stands for the next number.
    fn name(&mut self, value: Value, name: &str) {
        let Range { start, end } = if name.is_empty() {
            self.next.value += 1;
            self.names.store(&["%", itoa::Buffer::new().format(self.next.value - 1)])
        } else {
            let stem = sanitized(name);
            let mut name = stem.clone();
            while self.taken.contains(&name) {
                name = [&stem, "_", itoa::Buffer::new().format(self.next.conflict)].concat();
                self.next.conflict += 1;
            }
            let stored = self.names.store(&["%", &name]);
            self.taken.insert(name.clone());
            self.scope.push(name);
            stored
        };
        self.names.values[value.id.as_u32() as usize] = Entry { start, end, member: 0 };
    }
}

fn sanitized(name: &str) -> String {
    let mut clean = String::from(if name.starts_with(|c: char| c.is_ascii_digit()) { "_" } else { "" });
    for byte in name.bytes() {
        match byte {
            b' ' => clean.push('_'),
            _ if byte.is_ascii_alphanumeric() || b"$._-".contains(&byte) => clean.push(byte.into()),
            _ => clean.push_str(&format!("{byte:X}")),
        }
    }
    clean
}
