//! Prints ops, with the same bytes as `mlir-opt`. Its public methods are what syntax hooks are written with.

mod file;
mod names;
mod ops;

use mlir_core::render::{AffineNames, Writer};
use mlir_core::{
    AffineMap, Attr, Block, BlockId, Name, NamedAttr, Op, Part, Region, Type, Value, ValueId, Version, Versions,
};

pub(crate) use file::print_lazily;
pub use file::{Printed, print};
pub use names::PrintedNames;
pub use ops::attrs_with_defaults;

#[derive(Clone, Copy, Debug, Default)]
pub struct PrintOptions {
    pub generic: bool,
    pub locations: bool,
    /// Everything is written in place, with no aliases and no resources.
    pub local_scope: bool,
    /// Those that must read it. An op that they spell differently is printed in generic form.
    pub versions: Versions,
}

impl PrintOptions {
    #[inline]
    fn version(&self) -> Version {
        self.versions.oldest().unwrap_or(Version::BUILT_IN)
    }
}

/// Gives the text of a region, braces and all, in place of the printer.
pub type RegionText<'p> = &'p dyn Fn(Region, &RegionStyle) -> Option<String>;

pub struct Printer<'p> {
    pub writer: Writer,
    names: &'p PrintedNames,
    options: PrintOptions,
    /// Of the current line.
    pub indent: String,
    /// The dialect whose prefix ops leave out here.
    pub default_dialect: Option<Name>,
    pub region_text: Option<RegionText<'p>>,
}

/// What of a region the op's own syntax says, and so the region leaves out.
#[derive(Clone, Copy, Debug)]
pub struct RegionStyle {
    pub entry_args: bool,
    pub terminators: bool,
    /// An entry block with nothing in it still gets its label.
    pub empty_block: bool,
}

impl RegionStyle {
    /// For a region whose arguments the syntax has shown, with all its ops.
    pub const BODY: Self = Self { entry_args: false, terminators: true, empty_block: false };
    /// Likewise, but the region shows its arguments.
    pub const BODY_AND_ARGUMENTS: Self = Self { entry_args: true, ..Self::BODY };
}

/// The attributes for a dictionary: not those named, nor those that only repeat their defaults.
pub fn written_attrs<'a>(op: Op<'a>, elided: &[&str]) -> impl Iterator<Item = &'a NamedAttr> {
    let is_default = move |name, value| op.def().attr_def(name).is_some_and(|def| def.default.as_ref() == Some(value));
    op.attrs().iter().filter(move |(name, value)| !elided.contains(name) && !is_default(name, value))
}

macro_rules! written {
    ($($method:ident($($arg:ident: $ty:ty),*);)*) => {$(
        #[inline]
        pub fn $method(&mut self, $($arg: $ty),*) -> &mut Self {
            self.writer.$method($($arg),*);
            self
        }
    )*};
}

impl<'p> Printer<'p> {
    pub fn new(names: &'p PrintedNames, options: PrintOptions) -> Self {
        let default_dialect = Some("builtin");
        let mut writer = Writer::default();
        writer.versions = options.versions;
        Self { writer, names, options, indent: String::new(), default_dialect, region_text: None }
    }

    /// The one whose spelling to write.
    #[inline]
    pub fn version(&self) -> Version {
        self.options.version()
    }

    written! {
        text(text: &str);
        number(value: impl itoa::Integer);
        string(bytes: &[u8]);
        ty(ty: Type);
        types(types: impl IntoIterator<Item = Type>);
        result_types(types: impl IntoIterator<Item = Type>);
        function_type(inputs: impl IntoIterator<Item = Type>, results: impl IntoIterator<Item = Type>);
        attr(attr: &Attr);
        attr_without_type(attr: &Attr);
        stripped_attr(attr: &Attr);
        symbol(name: &Attr);
    }

    pub fn newline(&mut self) -> &mut Self {
        self.writer.text("\n").text(&self.indent);
        self
    }

    /// Runs `print` with new lines one level further in.
    pub fn indented(&mut self, print: impl FnOnce(&mut Self)) -> &mut Self {
        self.indent.push_str("  ");
        print(self);
        self.indent.truncate(self.indent.len() - 2);
        self
    }

    /// Items with commas between them.
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            print(self, item);
        }
        self
    }

    #[inline]
    pub fn value(&mut self, value: impl Into<ValueId>) -> &mut Self {
        self.names.write_use(value.into(), &mut self.writer);
        self
    }

    pub fn values<V: Into<ValueId>>(&mut self, values: impl IntoIterator<Item = V>) -> &mut Self {
        self.list(values, Self::value)
    }

    /// `%a, %b : i32, f32`, or nothing.
    pub fn typed_values(&mut self, values: mlir_core::Values) -> &mut Self {
        if values.is_empty() { self } else { self.values(values.clone()).text(" : ").types(values.types()) }
    }

    /// `%a = %b, %c = %d`
    pub fn assignments(&mut self, args: mlir_core::Values, values: mlir_core::Values) -> &mut Self {
        self.list(args.zip(values), |printer, (arg, value)| printer.value(arg).text(" = ").value(value))
    }

    /// ` -> results`, or nothing.
    pub fn arrow_types(&mut self, types: impl ExactSizeIterator<Item = Type>) -> &mut Self {
        if types.len() == 0 { self } else { self.text(" -> ").result_types(types) }
    }

    pub fn successor(&mut self, block: impl Into<BlockId>) -> &mut Self {
        self.writer.text(self.names.block(block.into()));
        self
    }

    /// `^name`, or `^name(%a : i32)`.
    pub fn successor_and_operands(&mut self, block: Block, operands: mlir_core::Values) -> &mut Self {
        if operands.is_empty() {
            self.successor(block)
        } else {
            self.successor(block).text("(").typed_values(operands).text(")")
        }
    }

    /// `%name: type`, with its attributes and its location.
    pub fn argument(&mut self, argument: Value, attrs: &[NamedAttr]) -> &mut Self {
        // MLIR makes no aliases for these attributes, though it uses those that it has.
        self.value(argument).text(": ").ty(argument.ty()).unnoted(|printer| _ = printer.dictionary(" ", attrs));
        self.argument_location(argument)
    }

    pub fn argument_location(&mut self, argument: Value) -> &mut Self {
        if self.options.locations
            && let Some(location) = argument.location()
        {
            if let Some(aliases) = &mut self.writer.aliases {
                aliases.note(Part::Attr(location), false);
            }
            self.writer.text(" ").location(location, false);
        }
        self
    }

    /// ` {…}` with all the op's attributes but those named, or nothing.
    pub fn attr_dict(&mut self, op: Op, elided: &[&str]) -> &mut Self {
        self.dictionary(" ", written_attrs(op, elided))
    }

    /// ` attributes {…}`, or nothing.
    pub fn attr_dict_with_keyword(&mut self, op: Op, elided: &[&str]) -> &mut Self {
        self.dictionary(" attributes ", written_attrs(op, elided))
    }

    /// The prefix and `{…}`, or nothing if there are no entries.
    #[inline]
    pub fn dictionary<'a>(&mut self, prefix: &str, entries: impl IntoIterator<Item = &'a NamedAttr>) -> &mut Self {
        let mut entries = entries.into_iter().peekable();
        if entries.peek().is_some() {
            self.writer.text(prefix).dictionary(entries);
        }
        self
    }

    /// ` <{…}>`, or nothing.
    pub fn properties<'a>(&mut self, entries: impl IntoIterator<Item = &'a NamedAttr>) -> &mut Self {
        let start = self.writer.out.len();
        if self.dictionary(" <", entries).writer.out.len() > start { self.text(">") } else { self }
    }

    /// The map's results over these values, with no brackets.
    pub fn affine_map_of_values(&mut self, map: &AffineMap, values: &[ValueId]) -> &mut Self {
        let spell = |&value: &ValueId| {
            let mut name = Writer::default();
            self.names.write_use(value, &mut name);
            name.out
        };
        let names: Vec<String> = values.iter().map(spell).collect();
        let (dims, symbols) = names.split_at(names.len().min(map.dims as usize));
        self.writer.list(&map.results, |writer, expr| writer.affine_expr(expr, Some(AffineNames { dims, symbols })));
        self
    }

    /// A region whose entry arguments the op's syntax has shown. An implicit terminator that says nothing is left out.
    pub fn region(&mut self, region: Region) -> &mut Self {
        self.styled_region(region, RegionStyle { terminators: !has_implied_terminator(region), ..RegionStyle::BODY })
    }

    /// Likewise, but with a label that declares the entry arguments.
    pub fn whole_region(&mut self, region: Region) -> &mut Self {
        let terminators = !has_implied_terminator(region);
        self.styled_region(region, RegionStyle { terminators, ..RegionStyle::BODY_AND_ARGUMENTS })
    }
}

fn has_implied_terminator(region: Region) -> bool {
    let says_nothing = |last: Op| last.operands().is_empty() && last.results().is_empty() && last.attrs().is_empty();
    region.op().is_some_and(|op| op.def().implicit_terminator.is_some())
        && region.entry().and_then(Block::last_op).is_some_and(says_nothing)
}
