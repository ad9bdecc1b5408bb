//! The grammar of values and types.

use super::ast::{Argument, Bang, ClassRef, Expr, ExprKind, LiteralContent, RangePiece, Span, SyntaxError, Type};
use super::lexer::{Keyword, Token};
use super::parser::{Parsed, Parser};
use crate::limits::MAX_ELEMENTS;

/// `span` without its delimiters.
fn inside(span: Span, delimiter: u32) -> Span {
    Span { start: span.start + delimiter, end: span.end - delimiter }
}

impl Parser<'_, '_> {
    pub fn ty(&mut self) -> Parsed<Type> {
        let ty = match self.peek() {
            Token::Name => Type::Named(self.span),
            Token::Keyword(Keyword::Bit) => Type::Bit,
            Token::Keyword(Keyword::Int) => Type::Int,
            Token::Keyword(Keyword::String) => Type::String,
            Token::Keyword(Keyword::Dag) => Type::Dag,
            Token::Keyword(Keyword::Bits) => return self.bits_type(),
            Token::Keyword(Keyword::List) => {
                self.bump();
                return Ok(Type::List(self.type_argument()?));
            }
            _ => return Err(self.expected("a type")),
        };
        self.bump();
        Ok(ty)
    }

    fn bits_type(&mut self) -> Parsed<Type> {
        self.bump();
        self.expect(b'<')?;
        let width = if self.peek() == Token::Number { self.span.of(self.text).parse::<u64>().ok() } else { None };
        let width = width.ok_or_else(|| self.expected("a number of bits"))?;
        if width > MAX_ELEMENTS as u64 {
            return Err(SyntaxError::limit(self.span, format!("this type has more than {MAX_ELEMENTS} bits")));
        }
        self.bump();
        self.expect(b'>')?;
        Ok(Type::Bits(width as u32))
    }

    fn type_argument(&mut self) -> Parsed<Box<Type>> {
        self.expect(b'<')?;
        let ty = self.nested(Self::ty)?;
        self.expect(b'>')?;
        Ok(Box::new(ty))
    }

    pub fn value(&mut self) -> Parsed<Expr> {
        self.nested(|parser| parser.pasted(true))
    }

    /// A value that a record body may follow, so that `{` starts no bit slice.
    pub fn name_value(&mut self) -> Parsed<Expr> {
        self.nested(|parser| parser.pasted(false))
    }

    fn pasted(&mut self, slices_bits: bool) -> Parsed<Expr> {
        let first = self.suffixed(slices_bits)?;
        if !self.at(b'#') {
            return Ok(first);
        }
        let start = first.span;
        let mut operands = vec![first];
        while self.eat(b'#') && !self.at_record_body() {
            operands.push(self.nested(|parser| parser.suffixed(false))?);
        }
        Ok(Expr { span: self.span_from(start), kind: ExprKind::Paste(operands) })
    }

    fn suffixed(&mut self, slices_bits: bool) -> Parsed<Expr> {
        self.peek();
        let start = self.span;
        let mut kind = self.simple_value()?;
        loop {
            let value = Expr { span: self.span_from(start), kind };
            kind = if self.eat(b'.') {
                ExprKind::Field(Box::new(value), self.name()?)
            } else if slices_bits && self.eat(b'{') {
                ExprKind::BitSlice(Box::new(value), self.separated(b'}', Self::range_piece)?)
            } else if self.eat(b'[') {
                let mut trailing_comma = false;
                let pieces = self.separated(b']', |parser| {
                    let piece = parser.range_piece();
                    trailing_comma = parser.at(b',');
                    piece
                })?;
                ExprKind::ListSlice { list: Box::new(value), pieces, trailing_comma }
            } else {
                return Ok(value);
            };
            self.deepen()?;
        }
    }

    fn simple_value(&mut self) -> Parsed<ExprKind> {
        let token = self.peek();
        let rest: fn(&mut Self, Span) -> Parsed<ExprKind> = match token {
            Token::Name => |parser, name| {
                if !parser.at(b'<') {
                    return Ok(ExprKind::Name);
                }
                Ok(ExprKind::Instance(ClassRef { name, arguments: parser.arguments()? }))
            },
            Token::Number => Self::number,
            Token::String => Self::adjacent_strings,
            Token::Code => Self::code,
            Token::Bang => Self::bang,
            Token::Keyword(Keyword::True) => |_, _| Ok(ExprKind::Int(1)),
            Token::Keyword(Keyword::False) => |_, _| Ok(ExprKind::Int(0)),
            Token::Punctuation(b'?') => |_, _| Ok(ExprKind::Unset),
            Token::Punctuation(b'{') => |parser, _| Ok(ExprKind::Bits(parser.separated(b'}', Self::value)?)),
            Token::Punctuation(b'[') => |parser, _| {
                let elements = parser.separated(b']', Self::value)?;
                let ty = if parser.at(b'<') { Some(parser.type_argument()?) } else { None };
                Ok(ExprKind::List(elements, ty))
            },
            Token::Punctuation(b'(') => |parser, _| parser.dag(),
            _ => return Err(self.expected("a value")),
        };
        let first = self.bump();
        rest(self, first)
    }

    fn number(&mut self, span: Span) -> Parsed<ExprKind> {
        let text = span.of(self.text);
        let unsigned = |digits, radix| u64::from_str_radix(digits, radix).map(u64::cast_signed);
        let number = if let Some(digits) = text.strip_prefix("0b") {
            unsigned(digits, 2).map(|value| ExprKind::Binary { value, width: digits.len() as u32 })
        } else if let Some(digits) = text.strip_prefix("0x") {
            unsigned(digits, 16).map(ExprKind::Int)
        } else {
            text.parse().or_else(|_| unsigned(text, 10)).map(ExprKind::Int)
        };
        number.map_err(|_| SyntaxError::new(span, "this number does not fit in 64 bits"))
    }

    fn adjacent_strings(&mut self, first: Span) -> Parsed<ExprKind> {
        let content = self.string_content(first)?;
        if self.peek() != Token::String {
            return Ok(ExprKind::String(content));
        }
        let mut joined = content.get(self.text).to_owned();
        while self.peek() == Token::String {
            let next = self.bump();
            joined += self.string_content(next)?.get(self.text);
        }
        Ok(ExprKind::String(LiteralContent::Decoded(joined.into())))
    }

    pub fn string_content(&self, literal: Span) -> Parsed<LiteralContent> {
        let content = inside(literal, 1);
        let mut rest = content.of(self.text);
        if !rest.contains('\\') {
            return Ok(LiteralContent::Verbatim(content));
        }
        let mut decoded = String::with_capacity(rest.len());
        while let Some((plain, escaped)) = rest.split_once('\\') {
            decoded += plain;
            decoded.push(match escaped.chars().next() {
                Some('n') => '\n',
                Some('t') => '\t',
                Some(itself @ ('\\' | '"' | '\'')) => itself,
                _ => return Err(SyntaxError::new(literal, r#"a string knows only the escapes \n, \t, \\, \" and \'"#)),
            });
            rest = &escaped[1..];
        }
        Ok(LiteralContent::Decoded((decoded + rest).into()))
    }

    fn code(&mut self, literal: Span) -> Parsed<ExprKind> {
        let content = inside(literal, 2);
        let text = content.of(self.text);
        Ok(ExprKind::String(match memchr::memchr(b'\r', text.as_bytes()) {
            Some(_) => LiteralContent::Decoded(text.replace("\r\n", "\n").into()),
            None => LiteralContent::Verbatim(content),
        }))
    }

    fn dag(&mut self) -> Parsed<ExprKind> {
        // In `(op [1, 2])` the list is a slice of the operator, as it is upstream.
        let operator = self.dag_argument()?;
        let mut arguments = self.separated(b')', Self::dag_argument)?;
        arguments.insert(0, operator);
        Ok(ExprKind::Dag(arguments))
    }

    fn dag_argument(&mut self) -> Parsed<Argument> {
        let is_bare_name = self.peek() == Token::DagName;
        let value = if is_bare_name { Expr { span: self.span, kind: ExprKind::Unset } } else { self.value()? };
        if !is_bare_name && !self.eat(b':') {
            return Ok(Argument { name: None, value });
        }
        if self.peek() != Token::DagName {
            return Err(self.expected("a name such as '$input'"));
        }
        let name = self.bump();
        Ok(Argument { name: Some(Span { start: name.start + 1, ..name }), value })
    }

    fn bang(&mut self, span: Span) -> Parsed<ExprKind> {
        let name = span.of(self.text);
        let bang =
            Bang::from_name(&name[1..]).ok_or_else(|| SyntaxError::new(span, format!("unknown operator '{name}'")))?;
        let has_type = match bang {
            Bang::Cast | Bang::Exists | Bang::GetDagArg | Bang::Instances | Bang::IsA => true,
            Bang::GetDagOp => self.at(b'<'),
            _ => false,
        };
        let ty = if has_type { Some(self.type_argument()?) } else { None };
        self.expect(b'(')?;
        let operands = match bang {
            Bang::Cond => self.separated(b')', Self::cond_case)?.into_flattened(),
            Bang::Switch => self.switch_operands()?,
            _ => self.separated(b')', Self::value)?,
        };
        let counts = bang.operand_counts();
        if !counts.contains(&operands.len()) {
            let wanted = match counts.into_inner() {
                (1, 1) => "1 operand".to_owned(),
                (least, usize::MAX) => format!("at least {least} operands"),
                (least, most) if least == most => format!("{least} operands"),
                (least, most) => format!("{least} to {most} operands"),
            };
            return Err(SyntaxError::new(span, format!("'{name}' takes {wanted}, not {}", operands.len())));
        }
        Ok(ExprKind::Bang(bang, ty, operands))
    }

    fn cond_case(&mut self) -> Parsed<[Expr; 2]> {
        let condition = self.value()?;
        self.expect(b':')?;
        Ok([condition, self.value()?])
    }

    /// `key, case: value, default)`, with any number of cases.
    fn switch_operands(&mut self) -> Parsed<Vec<Expr>> {
        let mut operands = vec![self.value()?];
        loop {
            if !self.eat(b',') {
                return Err(self.expected("',' and then a case or the default"));
            }
            operands.push(self.value()?);
            if !self.eat(b':') {
                self.expect(b')')?;
                return Ok(operands);
            }
            operands.push(self.value()?);
        }
    }

    pub fn class_ref(&mut self) -> Parsed<ClassRef> {
        Ok(ClassRef { name: self.name()?, arguments: self.arguments()? })
    }

    fn arguments(&mut self) -> Parsed<Vec<Argument>> {
        if self.eat(b'<') { self.separated(b'>', Self::argument) } else { Ok(Vec::new()) }
    }

    fn argument(&mut self) -> Parsed<Argument> {
        let value = self.value()?;
        let name = match value.kind {
            ExprKind::Name if self.eat(b'=') => value.span,
            ExprKind::String(LiteralContent::Verbatim(name)) if self.eat(b'=') => name,
            _ => return Ok(Argument { name: None, value }),
        };
        Ok(Argument { name: Some(name), value: self.value()? })
    }

    pub fn range_piece(&mut self) -> Parsed<RangePiece> {
        let first = self.value()?;
        let last = if self.eat_token(Token::Ellipsis) || self.eat(b'-') {
            Some(self.value()?)
        } else if self.peek() == Token::Number && self.span.of(self.text).starts_with('-') {
            // `1-3` lexes as `1` and `-3`.
            let negative = self.bump();
            let span = Span { start: negative.start + 1, ..negative };
            Some(Expr { span, kind: self.number(span)? })
        } else {
            None
        };
        Ok(RangePiece { first, last })
    }
}
