//! From C++ text to an [`Expr`] in which all names are resolved.

use mlir_core::def::{Arity, OpDef, Slot};
use mlir_core::{DYNAMIC, intern};

use super::lexer::{is_name, tokens};
use super::{Class, Expr, Quantifier, Scope, Val, functions, is_getter_of, methods};

/// Anything nested deeper is unknown.
const MAX_DEPTH: usize = 100;

/// Operators other than `&&` and `||`, the loosest first.
const LEVELS: [&[&str]; 7] =
    [&["|"], &["&"], &["==", "!="], &["<", "<=", ">", ">="], &["<<"], &["+", "-"], &["*", "/", "%"]];

/// With `op`, the text can name that op's operands, results and attributes.
pub(crate) fn parse(text: &str, scope: &mut dyn Scope, op: Option<&OpDef>) -> Expr {
    let tokens = tokens(text.trim_end().trim_end_matches(';'));
    let mut parser = Parser { tokens: &tokens, at: 0, depth: 0, locals: Vec::new(), scope, op };
    match parser.expression() {
        Some(whole) if parser.at == tokens.len() => whole,
        _ => Expr::Unknown,
    }
}

struct Parser<'t, 's> {
    /// They end at the bracket that closes what is being read, so that nothing is read twice.
    tokens: &'t [&'t str],
    at: usize,
    depth: usize,
    locals: Vec<&'t str>,
    scope: &'s mut dyn Scope,
    op: Option<&'s OpDef>,
}

/// `path` without the namespaces of MLIR, LLVM and the standard library.
fn unqualified(path: &str) -> &str {
    let path = path.trim_start_matches(':');
    ["mlir::", "llvm::", "std::"].iter().find_map(|namespace| path.strip_prefix(namespace)).unwrap_or(path)
}

fn int(value: impl Into<i128>) -> Expr {
    Expr::Constant(Val::Int(value.into()))
}

fn not(value: Expr) -> Expr {
    Expr::Not(Box::new(value))
}

fn call(name: &str, arguments: Vec<Expr>) -> Expr {
    functions::named(name).map_or(Expr::Unknown, |function| Expr::Call(function, arguments))
}

fn number(token: &str) -> Option<Val> {
    let digits = token.trim_end_matches(['u', 'U', 'l', 'L']);
    match digits.strip_prefix("0x") {
        Some(digits) => i128::from_str_radix(digits, 16).ok().map(Val::Int),
        None if digits.starts_with('0') && !digits.contains('.') => i128::from_str_radix(digits, 8).ok().map(Val::Int),
        None => digits.parse().ok().map(Val::Int).or_else(|| digits.trim_end_matches('f').parse().ok().map(Val::Float)),
    }
}

impl<'t> Parser<'t, '_> {
    fn peek(&self) -> &'t str {
        self.tokens.get(self.at).copied().unwrap_or_default()
    }

    fn eat(&mut self, token: &str) -> bool {
        let found = self.peek() == token;
        if found {
            self.at += 1;
        }
        found
    }

    fn expect(&mut self, token: &str) -> Option<()> {
        self.eat(token).then_some(())
    }

    /// Where the innermost open bracket closes.
    fn closing(&self) -> Option<usize> {
        let mut open = 1;
        let len = self.tokens.get(self.at..)?.iter().position(|&token| {
            open += i32::from(matches!(token, "(" | "[" | "{")) - i32::from(matches!(token, ")" | "]" | "}"));
            open == 0
        })?;
        Some(self.at + len)
    }

    /// Parses up to the closing bracket. If that fails, only what the brackets hold is unknown.
    fn enclosed(&mut self, inner: impl FnOnce(&mut Self) -> Option<Expr>) -> Option<Expr> {
        let tokens = self.tokens;
        let end = self.closing()?;
        let locals = self.locals.len();
        let depth = self.depth;
        self.tokens = &tokens[..end];
        let parsed = match inner(self) {
            Some(whole) if self.at == end => Some(whole),
            _ => None,
        };
        self.locals.truncate(locals);
        self.tokens = tokens;
        self.at = end + 1;
        self.depth = depth;
        Some(parsed.unwrap_or(Expr::Unknown))
    }

    /// Counts one more level until the enclosing expression ends.
    fn deepen(&mut self) -> Option<()> {
        self.depth += 1;
        (self.depth <= MAX_DEPTH).then_some(())
    }

    fn expression(&mut self) -> Option<Expr> {
        self.deepen()?;
        let mut value = self.logic(Quantifier::Any)?;
        if self.eat("?") {
            let then = self.expression()?;
            self.expect(":")?;
            value = Expr::Conditional(Box::new([value, then, self.expression()?]));
        }
        self.depth -= 1;
        Some(value)
    }

    fn logic(&mut self, quantifier: Quantifier) -> Option<Expr> {
        let mut operands = Vec::new();
        let depth = self.depth;
        loop {
            operands.push(if quantifier == Quantifier::Any { self.logic(Quantifier::All)? } else { self.binary(0)? });
            self.depth = depth;
            if !self.eat(if quantifier == Quantifier::Any { "||" } else { "&&" }) {
                return if operands.len() == 1 { operands.pop() } else { Some(Expr::Logic(quantifier, operands)) };
            }
        }
    }

    fn binary(&mut self, loosest: usize) -> Option<Expr> {
        let mut left = self.unary()?;
        while let Some(level) = (loosest..LEVELS.len()).find(|&level| LEVELS[level].contains(&self.peek())) {
            let operator = self.peek();
            self.at += 1;
            self.deepen()?;
            left = call(operator, vec![left, self.binary(level + 1)?]);
        }
        Some(left)
    }

    fn unary(&mut self) -> Option<Expr> {
        let operator = self.peek();
        if !matches!(operator, "!" | "-" | "~" | "*") {
            return self.postfix();
        }
        self.at += 1;
        self.deepen()?;
        let operand = self.unary()?;
        Some(match operator {
            "!" => not(operand),
            "*" => operand,
            _ => call(operator, vec![operand]),
        })
    }

    fn postfix(&mut self) -> Option<Expr> {
        let mut value = self.primary()?;
        loop {
            value = if self.eat("[") {
                call("[]", vec![value, self.enclosed(Self::expression)?])
            } else if self.eat(".") || self.eat("->") {
                let name = self.peek();
                self.at += 1;
                let templates = self.templates();
                if self.eat("(") { self.enclosed(|this| this.method(value, name, &templates))? } else { Expr::Unknown }
            } else {
                return Some(value);
            };
            self.deepen()?;
        }
    }

    /// The first name of each template argument, if a list of them comes next.
    fn templates(&mut self) -> Vec<&'t str> {
        let mut names = Vec::new();
        let mut open = 0;
        for (index, &token) in self.tokens.iter().enumerate().skip(self.at).take(200) {
            match token {
                "<" => open += 1,
                _ if open == 0 => break,
                ">" if open == 1 => {
                    self.at = index + 1;
                    return names;
                }
                ">" => open -= 1,
                _ if is_name(token) && open == 1 && matches!(self.tokens[index - 1], "<" | ",") => names.push(token),
                _ if is_name(token) || token == "," || number(token).is_some() => {}
                _ => break,
            }
        }
        Vec::new()
    }

    fn arguments(&mut self) -> Option<Vec<Expr>> {
        let mut arguments = Vec::new();
        while self.at < self.tokens.len() {
            arguments.push(self.expression()?);
            if !self.eat(",") {
                break;
            }
        }
        arguments.retain(|argument| !matches!(argument, Expr::Context));
        Some(arguments)
    }

    fn primary(&mut self) -> Option<Expr> {
        let token = self.peek();
        self.at += 1;
        match token {
            "(" => self.enclosed(Self::expression),
            "{" => self.enclosed(|this| this.arguments().map(Expr::List)),
            "[" => self.called_lambda(),
            "true" | "false" => Some(int(token == "true")),
            "nullptr" => Some(Expr::Constant(Val::Null)),
            "$_ctxt" | "$_builder" => Some(Expr::Context),
            "$_self" | "$_op" | "this" => Some(Expr::This),
            _ if token.starts_with('"') && !token.contains('\\') => {
                Some(Expr::Constant(Val::Text(token[1..].strip_suffix('"')?.into())))
            }
            _ if is_name(token) => self.name(token),
            _ => number(token).map(Expr::Constant),
        }
    }

    fn name(&mut self, path: &'t str) -> Option<Expr> {
        if let Some(local) = self.locals.iter().rposition(|&local| local == path) {
            return Some(Expr::Local(local));
        }
        if let Some(name) = path.strip_prefix('$') {
            return Some(self.op.and_then(|op| op.slot(name)).map_or(Expr::Unknown, |slot| self.slot(slot)));
        }
        let templates = self.templates();
        if unqualified(path) == "equal_to" {
            for token in ["<", ">", "(", ")"] {
                self.eat(token);
            }
        }
        if self.eat("(") {
            return self.enclosed(|this| this.function(path, &templates));
        }
        if self.eat("{") {
            return self.enclosed(|this| if templates.is_empty() { None } else { this.arguments().map(Expr::List) });
        }
        Some(match unqualified(path) {
            "ShapedType::kDynamic" => int(DYNAMIC),
            "nullopt" => Expr::Constant(Val::Null),
            _ => self.scope.constant(path).map_or(Expr::Unknown, int),
        })
    }

    fn slot(&self, slot: Slot) -> Expr {
        let arity = self.op.and_then(|op| match slot {
            Slot::Operand(index) => Some(op.operands[index].arity),
            Slot::Result(index) => Some(op.results[index].arity),
            Slot::Attr(_) => None,
        });
        match arity {
            Some(Arity::Nested(_)) => Expr::Unknown,
            _ => Expr::Slot { slot, is_list: arity == Some(Arity::Variadic) },
        }
    }

    fn function(&mut self, path: &str, templates: &[&str]) -> Option<Expr> {
        let name = unqualified(path);
        if let "all_of" | "any_of" | "none_of" = name {
            let list = self.expression()?;
            self.expect(",")?;
            self.expect("[")?;
            let (1, body) = self.lambda()? else { return None };
            let quantifier = if name == "all_of" { Quantifier::All } else { Quantifier::Any };
            let quantified = Expr::Quantified(quantifier, Box::new([list, body]));
            return Some(if name == "none_of" { not(quantified) } else { quantified });
        }
        let mut arguments = self.arguments()?;
        if let (Some(word @ ("isa" | "type_isa" | "cast" | "type_cast")), [_]) =
            (name.rsplit("::").next(), &arguments[..])
        {
            return Some(self.conversion(word, arguments.pop()?, templates));
        }
        if let Some(class) = path.strip_suffix("::get") {
            return Some(self.build(class, arguments));
        }
        Some(match (name, arguments.len()) {
            ("dyn_cast" | "isa_and_present" | "isa_and_nonnull" | "static_cast", 1) => {
                self.conversion(name, arguments.pop()?, templates)
            }
            ("ArrayRef" | "SmallVector" | "VectorType" | "VectorType::Builder" | "Type" | "Attribute", 1) => {
                arguments.pop()?
            }
            ("bool", 1) => not(not(arguments.pop()?)),
            _ if functions::named(name).is_some() => call(name, arguments),
            _ => self.op_method(name, arguments),
        })
    }

    fn conversion(&mut self, word: &str, value: Expr, templates: &[&str]) -> Expr {
        let mut isa = |value| {
            let classes = templates.iter().map(|class| self.scope.class(class)).collect();
            Expr::Isa { classes, value: Box::new(value), sees_through: word == "type_isa" }
        };
        match word {
            "cast" | "type_cast" => value,
            "static_cast" => match templates {
                ["bool"] => not(not(value)),
                ["int64_t" | "int"] => value,
                _ => call("non_negative", vec![value]),
            },
            "dyn_cast" => {
                let local = || Expr::Local(self.locals.len());
                let cast = Expr::Conditional(Box::new([isa(local()), local(), Expr::Constant(Val::Null)]));
                Expr::Let(Box::new([value, cast]))
            }
            _ => isa(value),
        }
    }

    fn build(&mut self, class: &str, arguments: Vec<Expr>) -> Expr {
        use crate::classes::BuiltinClass::Float;
        match self.scope.class(class) {
            Class::Builtin { class: Float(format), .. } => Expr::of_type(mlir_core::Type::float(format)),
            Class::Builtin { name, .. } => {
                functions::builder(name).map_or(Expr::Unknown, |get| Expr::Call(get, arguments))
            }
            _ => self.scope.definition(class).map_or(Expr::Unknown, |(def, is_type)| Expr::Build {
                def,
                is_type,
                arguments,
            }),
        }
    }

    fn method(&mut self, receiver: Expr, name: &str, templates: &[&str]) -> Option<Expr> {
        let mut arguments = self.arguments()?;
        Some(match (receiver, name) {
            (_, "getContext") => Expr::Context,
            (Expr::Context, "getType" | "getAttr") => self.build(templates.first()?, arguments),
            (Expr::Context, _) => functions::builder_method(name, arguments),
            (Expr::This, _) if self.op.is_some() => self.op_method(name, arguments),
            (value, "isa" | "cast" | "dyn_cast") => self.conversion(name, value, templates),
            (value, "hasTrait" | "hasPromiseOrImplementsInterface") => self.conversion("isa", value, templates),
            (value, _) => {
                arguments.insert(0, value);
                Expr::Method(intern(name), methods::named(name), arguments)
            }
        })
    }

    fn op_method(&mut self, name: &str, mut arguments: Vec<Expr>) -> Expr {
        let Some(op) = self.op else { return Expr::Unknown };
        let values = if name.contains("Operand") { Expr::Operands } else { Expr::Results };
        match (name, arguments.pop()) {
            ("getContext", None) => Expr::Context,
            ("getOperand" | "getResult", Some(index)) => call("[]", vec![values, index]),
            ("getNumOperands" | "getNumResults", None) => call("size", vec![values]),
            (_, None) => {
                let names = op.operands.iter().chain(&op.results).map(|value| value.name);
                let named = names.filter(|value| is_getter_of(name, value)).find_map(|value| op.slot(value));
                named.map_or(Expr::Unknown, |slot| self.slot(slot))
            }
            _ => Expr::Unknown,
        }
    }

    /// A lambda from just after its `[`: the number of its parameters, and its body, in which they are the next locals.
    fn lambda(&mut self) -> Option<(usize, Expr)> {
        self.at = self.closing()? + 1;
        let outer = self.locals.len();
        if self.eat("(") {
            let start = self.at;
            self.at = self.closing()? + 1;
            let parameters = self.tokens[start..self.at].windows(2).filter(|pair| matches!(pair[1], "," | ")"));
            self.locals.extend(parameters.map(|pair| pair[0]));
        }
        self.at += self.tokens.get(self.at..)?.iter().position(|&token| token == "{")? + 1;
        let count = self.locals.len() - outer;
        let body = self.enclosed(Self::statements);
        self.locals.truncate(outer);
        Some((count, body?))
    }

    fn called_lambda(&mut self) -> Option<Expr> {
        let (count, body) = self.lambda()?;
        self.expect("(")?;
        self.enclosed(|this| {
            let arguments = this.arguments().filter(|arguments| arguments.len() == count && count <= 1)?;
            Some(arguments.into_iter().fold(body, |body, argument| Expr::Let(Box::new([argument, body]))))
        })
    }

    /// Declarations and early returns, up to a `return`. Any other statement could change a variable.
    fn statements(&mut self) -> Option<Expr> {
        self.deepen()?;
        if self.eat("return") {
            let value = self.expression()?;
            return self.eat(";").then_some(value);
        }
        if self.eat("if") {
            self.expect("(")?;
            let condition = self.enclosed(Self::expression)?;
            let then = if self.eat("{") { self.enclosed(Self::statements) } else { self.statements() };
            let then = then.filter(|then| !matches!(then, Expr::Unknown))?;
            return Some(Expr::Conditional(Box::new([condition, then, self.statements()?])));
        }
        let [ty, name, "="] = *self.tokens.get(self.at..self.at + 3)? else { return None };
        self.at += 3;
        let value = self.expression()?;
        if !(is_name(ty) && self.eat(";")) {
            return None;
        }
        self.locals.push(name);
        let rest = self.statements();
        self.locals.pop();
        Some(Expr::Let(Box::new([value, rest?])))
    }
}
