//! Prints whole ops, regions and blocks.

use mlir_core::def::{PROPERTIES, Standing, Traits};
use mlir_core::{Attr, Block, BlockId, Location, NamedAttr, Op, OpaquePiece, Part, Region, Version};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Printer, RegionStyle};
use crate::{Expressible, NewerAttributes, NoProperties, Respelled, Syntax, SyntaxForm};

/// For each block, the block of each branch to it.
type Predecessors = FxHashMap<BlockId, SmallVec<[BlockId; 2]>>;

impl Printer<'_> {
    /// The op from its results to its location, with no indentation before it.
    pub fn op(&mut self, op: Op) -> &mut Self {
        let location = self.note_location(op);
        self.names.write_results(op, &mut self.writer);
        self.op_body(op);
        if let Some(location) = location {
            self.unnoted(|printer| _ = printer.writer.text(" ").location(&location, true));
        }
        self
    }

    /// An op within the syntax of another, from its name on. Its location is not shown, but MLIR gives it an alias.
    pub fn inline_op(&mut self, op: Op) -> &mut Self {
        self.note_location(op);
        self.op_body(op)
    }

    /// The op's location, if locations are printed.
    fn note_location(&mut self, op: Op) -> Option<Attr> {
        if !self.options.locations {
            return None;
        }
        let location = op.location().cloned().unwrap_or_else(|| Location::Unknown.into());
        if let Some(aliases) = &mut self.writer.aliases {
            aliases.note(Part::Attr(&location), true);
        }
        Some(location)
    }

    /// The op from its name on, without its location.
    pub fn op_body(&mut self, op: Op) -> &mut Self {
        let def = op.def();
        let is_expressible = |by_default| def.get().map_or(by_default, |Expressible(test)| test(op));
        match def.get::<Syntax>() {
            _ if def.standing == Standing::Opaque => self.opaque(op),
            _ if self.options.generic => self.generic(op),
            Some(Syntax { form: SyntaxForm::Format(format), .. })
                if is_expressible(true)
                    && let Ok(format) = format.compile(def)
                    && format.can_hold(op, self.options.versions) =>
            {
                format.print(self.op_name(op), op)
            }
            // A guessed syntax need not be what the op's own tools read.
            Some(Syntax { form: SyntaxForm::Custom(_, print), tentative })
                if is_expressible(!tentative) && !self.has_two_spellings(op) =>
            {
                print(self.op_name(op), op)
            }
            _ => self.generic(op),
        }
        self
    }

    /// Whether the versions that must read a hand-written syntax disagree on this op's.
    fn has_two_spellings(&self, op: Op) -> bool {
        let is_respelled =
            |Respelled(change, applies): &Respelled| self.options.versions.straddles(*change) && applies(op);
        op.def().get().is_some_and(is_respelled)
    }

    fn op_name(&mut self, op: Op) -> &mut Self {
        match op.name().split_once('.') {
            Some((dialect, mnemonic)) if Some(dialect) == self.default_dialect && !mnemonic.contains('.') => {
                self.text(mnemonic)
            }
            _ => self.text(op.name()),
        }
    }

    fn opaque(&mut self, op: Op) {
        let mut operands = op.operands();
        let mut regions = op.regions();
        let mut successors = op.successors();
        self.text(op.name());
        for piece in op.opaque_pieces() {
            match piece {
                OpaquePiece::Text(text) => _ = self.text(text),
                OpaquePiece::Attr(attr) => _ = self.attr(attr),
                OpaquePiece::Operand => _ = self.values(operands.next()),
                OpaquePiece::Region => _ = self.list(regions.next(), Self::whole_region),
                OpaquePiece::Successor => _ = self.list(successors.next(), Self::successor),
            }
        }
    }

    /// Runs `print` without noting aliases, for text that comes before what MLIR notes first.
    pub(super) fn unnoted(&mut self, print: impl FnOnce(&mut Self)) {
        let was = self.writer.aliases.as_mut().map(|aliases| std::mem::replace(&mut aliases.paused, true));
        print(self);
        if let Some(aliases) = &mut self.writer.aliases
            && let Some(was) = was
        {
            aliases.paused = was;
        }
    }

    fn generic(&mut self, op: Op) {
        self.string(op.name().as_bytes()).text("(").values(op.operands()).text(")");
        if op.successors().len() > 0 {
            self.text("[").list(op.successors(), Self::successor).text("]");
        }
        let def = op.def();
        let all = attrs_with_defaults(op);
        // LLVM 22 drops a property that it does not know, while later versions take it from the dictionary too.
        let is_oldest = self.version() == Version::BUILT_IN;
        let is_unknown = |name| is_oldest && def.get().is_some_and(|NewerAttributes(newer)| newer.contains(&name));
        let is_property = |name| def.is_inherent(name) && def.get::<NoProperties>().is_none() && !is_unknown(name);
        let properties = all.iter().filter(|(name, _)| is_property(*name));
        let attrs = all.iter().filter(|(name, _)| !is_property(*name) && *name != PROPERTIES);
        self.unnoted(|printer| match op.stored_attr(PROPERTIES) {
            Some(properties) => _ = printer.text(" <").attr(properties).text(">"),
            None => _ = printer.properties(properties),
        });
        if op.regions().len() > 0 {
            let style = RegionStyle { entry_args: true, terminators: true, empty_block: true };
            // The generic form is read with no default dialect.
            self.text(" (").list(op.regions(), |printer, region| printer.region_in(None, region, style)).text(")");
        }
        if let Some(aliases) = &mut self.writer.aliases {
            for value in op.operands().chain(op.results()) {
                aliases.note(Part::Type(value.ty()), false);
            }
            for (_, value) in all.iter().filter(|(name, _)| *name != PROPERTIES) {
                aliases.note(Part::Attr(value), false);
            }
        }
        self.dictionary(" ", attrs).text(" : ").function_type(op.operands().types(), op.results().types());
    }

    pub fn styled_region(&mut self, region: Region, style: RegionStyle) -> &mut Self {
        self.region_in(region.op().and_then(|op| op.def().declared().default_dialect), region, style)
    }

    fn region_in(&mut self, default_dialect: Option<mlir_core::Name>, region: Region, style: RegionStyle) -> &mut Self {
        if let Some(text) = self.region_text.and_then(|text| text(region, &style)) {
            return self.text(&text);
        }
        let outer = std::mem::replace(&mut self.default_dialect, default_dialect);
        let mut predecessors = Predecessors::default();
        if region.only_block().is_none() {
            for block in region.blocks() {
                for next in block.successors() {
                    predecessors.entry(next.id).or_default().push(block.id);
                }
            }
        }
        self.text("{");
        for (index, block) in region.blocks().enumerate() {
            if index > 0 || (style.entry_args && !block.args().is_empty()) || (style.empty_block && block.is_empty()) {
                self.newline().label(block);
                self.predecessors(predecessors.get(&block.id).map_or(&[], |from| from), index == 0);
            }
            let hidden = block.last_op().filter(|last| !style.terminators && last.has(Traits::TERMINATOR));
            self.indented(|printer| {
                for op in block.ops().filter(|op| Some(*op) != hidden) {
                    printer.newline().op(op);
                }
            });
        }
        self.default_dialect = outer;
        self.newline().text("}")
    }

    /// `^name(%a: i32):`
    pub fn label(&mut self, block: Block) -> &mut Self {
        self.successor(block);
        if !block.args().is_empty() {
            self.text("(").list(block.args(), |printer, argument| printer.argument(argument, &[])).text(")");
        }
        self.text(":")
    }

    fn predecessors(&mut self, from: &[BlockId], is_entry: bool) {
        match from {
            [] if is_entry => self,
            [] => self.text("  // no predecessors"),
            [only] => self.text("  // pred: ").successor(*only),
            _ => self.text("  // ").number(from.len()).text(" preds: ").list(from.iter().copied(), Self::successor),
        };
    }
}

/// MLIR stores the defaults of attributes that are not optional, so the generic form shows them.
pub fn attrs_with_defaults(op: Op) -> SmallVec<[NamedAttr; 4]> {
    let mut all: SmallVec<[NamedAttr; 4]> = op.attrs().iter().cloned().collect();
    let absent = op.def().attrs.iter().filter(|def| !def.optional && op.stored_attr(def.name).is_none());
    all.extend(absent.filter_map(|def| Some((def.name, def.default.clone()?))));
    for (sized, name, groups) in [
        (Traits::OPERAND_SEGMENTS, mlir_core::def::OPERAND_SEGMENTS, op.def().operands.len()),
        (Traits::RESULT_SEGMENTS, mlir_core::def::RESULT_SEGMENTS, op.def().results.len()),
    ] {
        if op.has(sized) && op.stored_attr(name).is_none() {
            all.push((name, Attr::i32_array(vec![0; groups])));
        }
    }
    all.sort_by_key(|(name, _)| *name);
    all
}
