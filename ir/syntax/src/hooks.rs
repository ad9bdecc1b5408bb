//! The extensions that give a definition its syntax.

use std::sync::{Arc, OnceLock};

use mlir_core::def::{CowStr, OpDef, ParamDef};
use mlir_core::render::Writer;
use mlir_core::{Attr, NewOp, Op, Region, Value};

use crate::format::{Directives, FormatError, OpFormat, ParamDirectives, ParamFormat};
use crate::{Parsed, Parser, Printer};

type ParseOp = Arc<dyn Fn(&mut Parser, &mut NewOp) -> Parsed + Send + Sync>;
type PrintOp = Arc<dyn Fn(&mut Printer, Op) + Send + Sync>;
type ParseParams = Arc<dyn Fn(&mut Parser, &mut [Option<Attr>]) -> Parsed + Send + Sync>;
type NameResults = dyn for<'a> Fn(Op<'a>, Namer<'a, '_>) + Send + Sync;
type NameArguments = dyn for<'a> Fn(Op<'a>, Region<'a>, Namer<'a, '_>) + Send + Sync;

/// An op's custom form. An op whose definition has none is opaque wherever it is not generic.
#[derive(Clone)]
pub struct Syntax {
    pub form: SyntaxForm,
    /// It is a guess, so a use that does not fit is opaque and no error.
    pub tentative: bool,
}

#[derive(Clone)]
pub enum SyntaxForm {
    GenericOnly,
    Format(Arc<LazyFormat>),
    Custom(ParseOp, PrintOp),
}

/// An `assemblyFormat` that is compiled when its op is first met.
pub struct LazyFormat {
    pub source: CowStr,
    directives: Directives,
    compiled: OnceLock<Result<OpFormat, FormatError>>,
}

impl LazyFormat {
    /// Another format with the same directives.
    pub(crate) fn with_source(&self, source: String) -> Self {
        Self { source: source.into(), directives: self.directives.clone(), compiled: OnceLock::new() }
    }

    #[inline]
    pub fn compile(&self, def: &OpDef) -> Result<&OpFormat, &FormatError> {
        self.compiled.get_or_init(|| OpFormat::compile(&self.source, def, &self.directives)).as_ref()
    }
}

impl Syntax {
    pub const GENERIC_ONLY: Self = Self { form: SyntaxForm::GenericOnly, tentative: false };

    pub fn format(source: impl Into<CowStr>, directives: impl Into<Directives>) -> Self {
        let format = LazyFormat { source: source.into(), directives: directives.into(), compiled: OnceLock::new() };
        Self { form: SyntaxForm::Format(Arc::new(format)), tentative: false }
    }

    pub fn custom(
        parse: impl Fn(&mut Parser, &mut NewOp) -> Parsed + Send + Sync + 'static,
        print: impl Fn(&mut Printer, Op) + Send + Sync + 'static,
    ) -> Self {
        Self { form: SyntaxForm::Custom(Arc::new(parse), Arc::new(print)), tentative: false }
    }

    pub fn tentative(self) -> Self {
        Self { tentative: true, ..self }
    }
}

/// Gives a value its name.
pub type Namer<'a, 'f> = &'f mut dyn FnMut(Value<'a>, &str);

/// Names an op's results for the printer, without the `%`. A result with no name joins the group before it.
pub struct ResultNames(pub Arc<NameResults>);

impl ResultNames {
    pub fn new(name_results: impl for<'a> Fn(Op<'a>, Namer<'a, '_>) + Send + Sync + 'static) -> Self {
        Self(Arc::new(name_results))
    }
}

/// Names the arguments of the blocks in one of an op's regions.
pub struct ArgumentNames(pub Arc<NameArguments>);

impl ArgumentNames {
    pub fn new(name_arguments: impl for<'a> Fn(Op<'a>, Region<'a>, Namer<'a, '_>) + Send + Sync + 'static) -> Self {
        Self(Arc::new(name_arguments))
    }
}

/// What follows the name in a typical use of an op whose syntax is no format. Each `$word` is a hole to fill.
pub struct Usage(pub &'static str);

/// A typical use of the op, as for [`Usage`].
pub fn usage(def: &OpDef) -> Option<CowStr> {
    match (def.get::<Usage>(), &def.get::<Syntax>()?.form) {
        (Some(Usage(text)), _) => Some((*text).into()),
        (None, SyntaxForm::Format(format)) => Some(format.compile(def).ok()?.usage(def).into()),
        _ => None,
    }
}

/// Says which ops a custom syntax is right for. Others are printed in generic form, as by default is every op whose
/// syntax is a guess.
pub struct Expressible(pub Arc<dyn Fn(Op) -> bool + Send + Sync>);

impl Expressible {
    pub fn new(is_expressible: impl Fn(Op) -> bool + Send + Sync + 'static) -> Self {
        Self(Arc::new(is_expressible))
    }
}

/// Marks a dialect whose later versions add ops but keep the syntax of those that it has.
pub struct StableSyntax;

/// Marks a dialect of a packaged compiler, which may have others whose definitions it does not ship.
pub struct Packaged;

/// Marks an op whose generic form has its inherent attributes in `{…}` with the others.
pub struct NoProperties;

/// Declares an op's syntax, among the other builder methods of [`OpDef`].
pub trait DeclareSyntax {
    /// An `assemblyFormat` with no `custom<>` directive.
    fn format(&mut self, source: impl Into<CowStr>) -> &mut Self {
        self.format_with(source, Directives::default())
    }

    fn format_with(&mut self, source: impl Into<CowStr>, directives: impl Into<Directives>) -> &mut Self;

    /// For what a format cannot say.
    fn syntax(&mut self, parse: fn(&mut Parser, &mut NewOp) -> Parsed, print: fn(&mut Printer, Op)) -> &mut Self;

    fn generic_only(&mut self) -> &mut Self;
}

impl DeclareSyntax for OpDef {
    fn format_with(&mut self, source: impl Into<CowStr>, directives: impl Into<Directives>) -> &mut Self {
        self.with(Syntax::format(source, directives))
    }

    fn syntax(&mut self, parse: fn(&mut Parser, &mut NewOp) -> Parsed, print: fn(&mut Printer, Op)) -> &mut Self {
        self.with(Syntax::custom(parse, print))
    }

    fn generic_only(&mut self) -> &mut Self {
        self.with(Syntax::GENERIC_ONLY)
    }
}

/// Reads what follows the name of a dialect's type or attribute. Without it, one with parameters is kept as text.
#[derive(Clone)]
pub struct ParamSyntax {
    pub(crate) parse: ParseParams,
    /// The `assemblyFormat`, if it has one.
    pub source: Option<CowStr>,
    /// It is a guess, so a use that does not fit is kept as text and is no error.
    pub tentative: bool,
}

impl ParamSyntax {
    /// Keeps a use as text, with no error, if it begins with this token.
    pub fn unless_at(self, token: &'static str) -> Self {
        let parse = self.parse.clone();
        Self {
            parse: Arc::new(
                move |parser, params| if parser.at(token) { parser.give_up() } else { parse(parser, params) },
            ),
            ..self
        }
    }
}

/// Declares the syntax of a type or attribute, once its parameters are declared.
pub trait DeclareParamSyntax: Sized {
    fn try_format(&mut self, source: impl Into<CowStr>, directives: &ParamDirectives) -> Result<(), FormatError>;

    /// # Panics
    /// If the format does not compile.
    fn format(self, source: &'static str) -> Self {
        self.format_with(source, &[])
    }

    /// # Panics
    /// If the format does not compile.
    fn format_with(mut self, source: &'static str, directives: &ParamDirectives) -> Self {
        self.try_format(source, directives).unwrap_or_else(|error| panic!("{source}: {}", error.message));
        self
    }

    /// For what a format cannot say. Both functions have one entry for each parameter.
    fn syntax(
        self,
        parse: impl Fn(&mut Parser, &mut [Option<Attr>]) -> Parsed + Send + Sync + 'static,
        write: impl Fn(&mut Writer, &[Option<Attr>]) + Send + Sync + 'static,
    ) -> Self;
}

impl DeclareParamSyntax for ParamDef {
    fn try_format(&mut self, source: impl Into<CowStr>, directives: &ParamDirectives) -> Result<(), FormatError> {
        let source = source.into();
        let format = Arc::new(ParamFormat::compile(&source, self, directives)?);
        let reader = format.clone();
        let parse: ParseParams = Arc::new(move |parser, params| reader.parse(parser, params));
        self.extensions.insert(ParamSyntax { parse, source: Some(source), tentative: false });
        self.write = Some(Arc::new(move |instance, writer| format.write(writer, &instance.params)));
        Ok(())
    }

    fn syntax(
        mut self,
        parse: impl Fn(&mut Parser, &mut [Option<Attr>]) -> Parsed + Send + Sync + 'static,
        write: impl Fn(&mut Writer, &[Option<Attr>]) + Send + Sync + 'static,
    ) -> Self {
        self.extensions.insert(ParamSyntax { parse: Arc::new(parse), source: None, tentative: false });
        self.write = Some(Arc::new(move |instance, writer| write(writer, &instance.params)));
        self
    }
}
