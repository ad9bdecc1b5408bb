//! Finds symbols, and checks the ops that define them.

use rustc_hash::FxHashMap;

use super::{Target, Verifier};
use crate::def::{Standing, Traits};
use crate::{Attr, Code, Key, Op, OpId, ensure};

#[derive(Clone, Copy, Debug)]
pub enum Lookup<'a> {
    Found(Op<'a>),
    Missing,
    /// An op that we cannot read may define it, or may be the table that it is looked up in.
    Unknown,
}

#[derive(Default)]
struct Table<'a> {
    symbols: FxHashMap<&'a Attr, Op<'a>>,
    /// Each op whose name an earlier one has.
    duplicates: Vec<Op<'a>>,
    /// A broken op lost its name.
    incomplete: bool,
}

impl<'a> Table<'a> {
    fn of(owner: Op<'a>) -> Self {
        let mut table = Self::default();
        for op in owner.body().ops() {
            let Some(name) = op.symbol_name() else {
                let is_unread = matches!(op.def().standing, Standing::Broken | Standing::Opaque);
                table.incomplete |= is_unread && op.results().is_empty() && op.def().might_have(Traits::SYMBOL);
                continue;
            };
            let first = table.symbols.entry(name).or_insert(op);
            // An opaque op may only mention the name that it seems to define.
            if first.def().standing == Standing::Opaque && op.def().standing != Standing::Opaque {
                *first = op;
            } else if *first != op {
                table.duplicates.push(op);
            }
        }
        table
    }
}

/// Symbol tables, each built when it is first looked into.
#[derive(Default)]
pub struct Symbols<'a> {
    tables: FxHashMap<Key<OpId>, Table<'a>>,
    /// An op, and the nearest that may be a table around what it holds. It spares deep ops the long way up.
    shortcut: Option<(Op<'a>, Op<'a>)>,
}

impl<'a> Symbols<'a> {
    fn table(&mut self, owner: Op<'a>) -> &Table<'a> {
        self.tables.entry(owner.key()).or_insert_with(|| Table::of(owner))
    }

    /// Looks in the nearest table around `from`.
    pub fn lookup(&mut self, from: Op<'a>, reference: &Attr) -> Lookup<'a> {
        let mut sure = true;
        let mut op = from;
        while let Some(table) = self.table_around(op) {
            op = table;
            match self.lookup_in(op, reference) {
                // Of an op with no definition we do not know that it is a table, so the next one may be meant.
                Lookup::Missing | Lookup::Unknown if !op.def().declared().has(Traits::SYMBOL_TABLE) => sure = false,
                Lookup::Missing if !sure => break,
                found => return found,
            }
        }
        Lookup::Unknown
    }

    fn table_around(&mut self, op: Op<'a>) -> Option<Op<'a>> {
        let parent = op.parent()?;
        let shortcut = self.shortcut;
        let table = std::iter::once(parent).chain(parent.ancestors()).find_map(|outer| match shortcut {
            Some((known, table)) if known == outer => Some(table),
            _ => outer.def().might_have(Traits::SYMBOL_TABLE).then_some(outer),
        })?;
        self.shortcut = Some((parent, table));
        Some(table)
    }

    pub fn lookup_in(&mut self, mut owner: Op<'a>, reference: &Attr) -> Lookup<'a> {
        let Some(path) = reference.as_symbol_path() else { return Lookup::Unknown };
        for name in path {
            if !owner.def().might_have(Traits::SYMBOL_TABLE) {
                return Lookup::Missing;
            }
            let table = self.table(owner);
            owner = match table.symbols.get(name) {
                Some(&op) => op,
                None if table.incomplete => return Lookup::Unknown,
                None => return Lookup::Missing,
            };
        }
        Lookup::Found(owner)
    }
}

pub(super) fn check_table<'a>(owner: Op<'a>, verifier: &mut Verifier<'a>) {
    let table = verifier.symbols.table(owner);
    let pairs: Vec<_> =
        table.duplicates.iter().filter_map(|&op| Some((op, *table.symbols.get(op.symbol_name()?)?))).collect();
    let read = |op: Op| matches!(op.def().standing, Standing::Defined | Standing::Unregistered);
    for (op, first) in pairs.into_iter().filter(|&(op, first)| read(op) && read(first)) {
        let name = String::from_utf8_lossy(op.symbol_name().and_then(Attr::as_bytes).unwrap_or_default());
        verifier
            .error_on(op, format_args!("redefinition of symbol named '{name}'"))
            .code(Code::Redefinition)
            .at(Target::Attr("sym_name"))
            .note(first, "see existing symbol definition here");
    }
}

pub(super) fn check_definition(op: Op, verifier: &mut Verifier) -> Option<()> {
    if op.has(Traits::SYMBOL_TABLE) {
        ensure!(verifier, op.regions().len() == 1, "Operations with a 'SymbolTable' must have exactly one region");
        ensure!(
            verifier,
            op.body().only_block().is_some(),
            "Operations with a 'SymbolTable' must have exactly one block"
        );
    }
    if op.has(Traits::SYMBOL) && op.symbol_name().is_some() {
        check_symbol(op, verifier)?;
    }
    if op.has(Traits::FUNCTION) { check_function(op, verifier) } else { Some(()) }
}

fn check_symbol(op: Op, verifier: &mut Verifier) -> Option<()> {
    if let Some(visibility) = op.stored_attr("sym_visibility") {
        let known = matches!(visibility.as_str(), Some("public" | "private" | "nested"));
        ensure!(
            verifier,
            known,
            r#"visibility expected to be one of ["public", "private", "nested"], but got {visibility}"#
        );
    }
    if op.parent_def().is_some_and(|parent| !parent.might_have(Traits::SYMBOL_TABLE)) {
        return verifier.op_error("symbol's parent must have the SymbolTable trait").code(Code::Structure).stop();
    }
    Some(())
}

fn check_function(op: Op, verifier: &mut Verifier) -> Option<()> {
    let (inputs, results) = op.signature()?;
    for (name, noun, count) in [("arg_attrs", "argument", inputs.len()), ("res_attrs", "result", results.len())] {
        let Some(all) = op.stored_attr(name).and_then(Attr::as_array) else { continue };
        ensure!(
            verifier,
            all.len() == count,
            "expects {noun} attribute array to have the same number of elements as the number of function {noun}s, got {}, but expected {count}",
            all.len()
        );
        let mut names = all.iter().filter_map(Attr::as_dictionary).flatten();
        ensure!(verifier, names.all(|(name, _)| name.contains('.')), "{noun}s may only have dialect attributes");
    }
    // Its C++ has a rule of its own, as for the buffers that follow a GPU function's arguments.
    if op.has_tag("verifyBody") {
        return None;
    }
    let args = op.body().entry()?.args();
    ensure!(
        verifier,
        args.len() == inputs.len(),
        "entry block must have {} arguments to match function signature",
        inputs.len()
    );
    for (index, (arg, input)) in args.types().zip(inputs).enumerate() {
        ensure!(
            verifier,
            !arg.surely_differs(input),
            "type of entry block argument #{index}('{arg}') must match the type of the corresponding argument in function signature('{input}')"
        );
    }
    Some(())
}
