//! The syntax tree. A name is the span that spells it.

use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn of(self, text: &str) -> &str {
        &text[self.start as usize..self.end as usize]
    }
}

pub(crate) struct SyntaxError {
    pub span: Span,
    pub message: String,
    pub is_limit: bool,
}

impl SyntaxError {
    pub fn new(span: Span, message: impl Into<String>) -> Box<Self> {
        Box::new(Self { span, message: message.into(), is_limit: false })
    }

    pub fn limit(span: Span, message: String) -> Box<Self> {
        Box::new(Self { span, message, is_limit: true })
    }
}

/// The content of a string or code literal.
#[derive(Clone)]
pub(crate) enum LiteralContent {
    Verbatim(Span),
    Decoded(Box<str>),
}

impl LiteralContent {
    pub fn get<'a>(&'a self, source: &'a str) -> &'a str {
        match self {
            Self::Verbatim(span) => span.of(source),
            Self::Decoded(text) => text,
        }
    }
}

pub(crate) enum Statement {
    Include { path: LiteralContent, span: Span },
    Class { name: Span, parameters: Vec<Declaration>, body: RecordBody },
    Def { name: ObjectName, body: RecordBody },
    Multiclass(Arc<Multiclass>),
    Defm { name: ObjectName, parents: Vec<ClassRef> },
    Defset { ty: Type, name: Span, body: Vec<Statement> },
    Deftype { name: Span, ty: Type },
    Defvar { name: Span, value: Expr },
    Foreach { variable: Span, over: Vec<RangePiece>, body: Vec<Statement> },
    If { condition: Expr, then: Vec<Statement>, otherwise: Vec<Statement> },
    Let { bindings: Vec<Let>, body: Vec<Statement> },
    Check(Check),
    Error(Box<SyntaxError>),
}

impl Statement {
    /// The part that best stands for the statement.
    pub fn span(&self) -> Span {
        match self {
            Self::Include { span, .. } | Self::Foreach { variable: span, .. } => *span,
            Self::Class { name, .. } | Self::Defset { name, .. } => *name,
            Self::Deftype { name, .. } | Self::Defvar { name, .. } => *name,
            Self::Def { name, .. } | Self::Defm { name, .. } => name.span,
            Self::Multiclass(multiclass) => multiclass.name,
            Self::If { condition, .. } => condition.span,
            Self::Let { bindings, .. } => bindings[0].name,
            Self::Check(check) => check.message.span,
            Self::Error(error) => error.span,
        }
    }
}

/// Visits the syntax errors in statements that may never run.
pub(crate) fn visit_errors(statements: &[Statement], visit: &mut impl FnMut(&SyntaxError)) {
    for statement in statements {
        match statement {
            Statement::Error(error) => visit(error),
            Statement::Class { body, .. } | Statement::Def { body, .. } => {
                for item in &body.items {
                    if let BodyItem::Error(error) = item {
                        visit(error);
                    }
                }
            }
            Statement::Defset { body, .. } | Statement::Foreach { body, .. } | Statement::Let { body, .. } => {
                visit_errors(body, visit);
            }
            Statement::If { then, otherwise, .. } => {
                visit_errors(then, visit);
                visit_errors(otherwise, visit);
            }
            _ => {}
        }
    }
}

pub(crate) struct Multiclass {
    pub name: Span,
    pub parameters: Vec<Declaration>,
    pub parents: Vec<ClassRef>,
    pub body: Vec<Statement>,
}

/// The name of a `def` or `defm`. Where there is none, the span is the keyword's.
pub(crate) struct ObjectName {
    pub span: Span,
    pub value: Option<Expr>,
}

impl ObjectName {
    /// Writing `?` for the name is writing none.
    pub fn value(&self) -> Option<&Expr> {
        self.value.as_ref().filter(|value| !matches!(value.kind, ExprKind::Unset))
    }
}

pub(crate) struct RecordBody {
    pub parents: Vec<ClassRef>,
    pub items: Vec<BodyItem>,
}

pub(crate) enum BodyItem {
    Field { declaration: Declaration, may_stay_unresolved: bool },
    Let(Let),
    Defvar { name: Span, value: Expr },
    Check(Check),
    Error(Box<SyntaxError>),
}

/// An `assert`, or without a condition a `dump`.
pub(crate) struct Check {
    pub condition: Option<Expr>,
    pub message: Expr,
}

pub(crate) struct Declaration {
    pub ty: Type,
    pub name: Span,
    pub value: Option<Expr>,
}

/// What a `let` does with the value that the field has so far.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LetMode {
    Replace,
    Append,
    Prepend,
}

pub(crate) struct Let {
    pub mode: LetMode,
    pub name: Span,
    pub bits: Vec<RangePiece>,
    pub value: Expr,
}

pub(crate) struct ClassRef {
    pub name: Span,
    pub arguments: Vec<Argument>,
}

pub(crate) struct Argument {
    pub name: Option<Span>,
    pub value: Expr,
}

/// One value, or an inclusive range that may count down.
pub(crate) struct RangePiece {
    pub first: Expr,
    pub last: Option<Expr>,
}

pub(crate) enum Type {
    Bit,
    Int,
    String,
    Dag,
    Bits(u32),
    List(Box<Type>),
    Named(Span),
}

pub(crate) struct Expr {
    pub span: Span,
    pub kind: ExprKind,
}

pub(crate) enum ExprKind {
    Unset,
    Int(i64),
    Binary {
        value: i64,
        width: u32,
    },
    String(LiteralContent),
    Name,
    Bits(Vec<Expr>),
    List(Vec<Expr>, Option<Box<Type>>),
    /// The operator, then the arguments.
    Dag(Vec<Argument>),
    Instance(ClassRef),
    Field(Box<Expr>, Span),
    BitSlice(Box<Expr>, Vec<RangePiece>),
    ListSlice {
        list: Box<Expr>,
        pieces: Vec<RangePiece>,
        trailing_comma: bool,
    },
    Paste(Vec<Expr>),
    /// The operands of `!cond` alternate between conditions and values. Those of `!switch` are the key, cases and
    /// values in turn, and the default.
    Bang(Bang, Option<Box<Type>>, Vec<Expr>),
}

/// More operands than any file can hold.
const MANY: usize = usize::MAX;

macro_rules! bang_operators {
    ($($variant:ident $name:literal $operands:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Bang {
            $($variant,)*
        }

        impl Bang {
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    "getop" => Some(Self::GetDagOp),
                    "setop" => Some(Self::SetDagOp),
                    _ => None,
                }
            }

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub fn operand_counts(self) -> std::ops::RangeInclusive<usize> {
                match self {
                    $(Self::$variant => $operands,)*
                }
            }
        }
    };
}

bang_operators! {
    Add "add" 2..=MANY,
    And "and" 2..=MANY,
    Cast "cast" 1..=1,
    Con "con" 2..=MANY,
    Cond "cond" 2..=MANY,
    Dag "dag" 3..=3,
    Div "div" 2..=2,
    Empty "empty" 1..=1,
    Eq "eq" 2..=2,
    Exists "exists" 1..=1,
    Filter "filter" 3..=3,
    Find "find" 2..=3,
    Foldl "foldl" 5..=5,
    Foreach "foreach" 3..=3,
    Ge "ge" 2..=2,
    GetDagArg "getdagarg" 2..=2,
    GetDagName "getdagname" 2..=2,
    GetDagOp "getdagop" 1..=1,
    GetDagOpName "getdagopname" 1..=1,
    Gt "gt" 2..=2,
    Head "head" 1..=1,
    If "if" 3..=3,
    Initialized "initialized" 1..=1,
    Instances "instances" 0..=1,
    Interleave "interleave" 2..=2,
    IsA "isa" 1..=1,
    Le "le" 2..=2,
    ListConcat "listconcat" 2..=MANY,
    ListFlatten "listflatten" 1..=1,
    ListRemove "listremove" 2..=2,
    ListSplat "listsplat" 2..=2,
    LogTwo "logtwo" 1..=1,
    Lt "lt" 2..=2,
    Match "match" 2..=2,
    Mul "mul" 2..=MANY,
    Ne "ne" 2..=2,
    Not "not" 1..=1,
    Or "or" 2..=MANY,
    Range "range" 1..=3,
    Repr "repr" 1..=1,
    SetDagArg "setdagarg" 3..=3,
    SetDagName "setdagname" 3..=3,
    SetDagOp "setdagop" 2..=2,
    SetDagOpName "setdagopname" 2..=2,
    Shl "shl" 2..=2,
    Size "size" 1..=1,
    Sort "sort" 3..=3,
    Sra "sra" 2..=2,
    Srl "srl" 2..=2,
    StrConcat "strconcat" 2..=MANY,
    Sub "sub" 2..=2,
    Subst "subst" 3..=3,
    Substr "substr" 2..=3,
    Switch "switch" 2..=MANY,
    Tail "tail" 1..=1,
    ToLower "tolower" 1..=1,
    ToUpper "toupper" 1..=1,
    Xor "xor" 2..=MANY,
}
