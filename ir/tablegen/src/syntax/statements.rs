//! The grammar of statements and record bodies, and recovery from errors in them.

use std::sync::Arc;

use super::ast::{
    BodyItem, Check, Declaration, Expr, Let, LetMode, Multiclass, ObjectName, RecordBody, Span, Statement, SyntaxError,
};
use super::lexer::{Keyword, Token};
use super::parser::{Parsed, Parser};

/// Whether `token` starts a statement that no record body can hold.
fn starts_object(token: Token) -> bool {
    use Keyword::{Class, Def, Defm, Defset, Deftype, Foreach, If, Include, Multiclass};
    matches!(token, Token::Keyword(Class | Def | Defm | Defset | Deftype | Foreach | If | Include | Multiclass))
}

impl Parser<'_, '_> {
    pub fn statement(&mut self) -> Statement {
        self.peek();
        let start = self.span;
        self.nested(Self::try_statement).unwrap_or_else(|error| {
            self.recover(start, true);
            Statement::Error(error)
        })
    }

    /// Skips the rest of a broken statement or body item, and at least one token.
    fn recover(&mut self, start: Span, ends_with_brace: bool) {
        let mut depth = 0_usize;
        loop {
            let token = self.peek();
            let moved = self.span != start;
            let starts_line = self.text[..self.span.start as usize].ends_with('\n');
            match token {
                Token::End => return,
                Token::Punctuation(b'}') if depth == 0 && moved => return,
                Token::Punctuation(b'{') => depth += 1,
                Token::Punctuation(b'}') => depth = depth.saturating_sub(1),
                _ if moved && starts_object(token) && (depth == 0 || starts_line) => return,
                _ => {}
            }
            self.bump();
            let is_last = token == Token::Punctuation(b';') || ends_with_brace && token == Token::Punctuation(b'}');
            if depth == 0 && is_last {
                return;
            }
        }
    }

    fn try_statement(&mut self) -> Parsed<Statement> {
        let token = self.peek();
        let rest: fn(&mut Self, Span) -> Parsed<Statement> = match token {
            Token::Keyword(Keyword::Assert | Keyword::Dump) => return self.check().map(Statement::Check),
            Token::Keyword(Keyword::Class) => |parser, _| parser.class(),
            Token::Keyword(Keyword::Def) => Self::def,
            Token::Keyword(Keyword::Defm) => Self::defm,
            Token::Keyword(Keyword::Defset) => |parser, _| parser.defset(),
            Token::Keyword(Keyword::Deftype) => |parser, _| parser.deftype(),
            Token::Keyword(Keyword::Defvar) => {
                |parser, _| parser.defvar().map(|(name, value)| Statement::Defvar { name, value })
            }
            Token::Keyword(Keyword::Foreach) => |parser, _| parser.foreach(),
            Token::Keyword(Keyword::If) => |parser, _| parser.conditional(),
            Token::Keyword(Keyword::Include) => |parser, _| parser.include(),
            Token::Keyword(Keyword::Let) => |parser, _| parser.let_in(),
            Token::Keyword(Keyword::Multiclass) => |parser, _| parser.multiclass(),
            _ => return Err(self.expected("a statement")),
        };
        let keyword = self.bump();
        rest(self, keyword)
    }

    fn include(&mut self) -> Parsed<Statement> {
        if self.peek() != Token::String {
            return Err(self.expected("a file name in quotes"));
        }
        let span = self.bump();
        let path = self.string_content(span)?;
        self.includes.push(path.clone());
        Ok(Statement::Include { path, span })
    }

    fn class(&mut self) -> Parsed<Statement> {
        Ok(Statement::Class { name: self.name()?, parameters: self.parameters()?, body: self.record_body()? })
    }

    fn def(&mut self, keyword: Span) -> Parsed<Statement> {
        Ok(Statement::Def { name: self.object_name(keyword)?, body: self.record_body()? })
    }

    fn multiclass(&mut self) -> Parsed<Statement> {
        let name = self.name()?;
        let parameters = self.parameters()?;
        let parents = if self.eat(b':') { self.one_or_more(Self::class_ref)? } else { Vec::new() };
        let body = if !parents.is_empty() && self.eat(b';') { Vec::new() } else { self.block()? };
        Ok(Statement::Multiclass(Arc::new(Multiclass { name, parameters, parents, body })))
    }

    fn defm(&mut self, keyword: Span) -> Parsed<Statement> {
        let name = self.object_name(keyword)?;
        self.expect(b':')?;
        let parents = self.one_or_more(Self::class_ref)?;
        self.expect(b';')?;
        Ok(Statement::Defm { name, parents })
    }

    fn defset(&mut self) -> Parsed<Statement> {
        let ty = self.ty()?;
        let name = self.name()?;
        self.expect(b'=')?;
        Ok(Statement::Defset { ty, name, body: self.block()? })
    }

    fn deftype(&mut self) -> Parsed<Statement> {
        let name = self.name()?;
        self.expect(b'=')?;
        let ty = self.ty()?;
        self.expect(b';')?;
        Ok(Statement::Deftype { name, ty })
    }

    fn defvar(&mut self) -> Parsed<(Span, Expr)> {
        let name = self.name()?;
        self.expect(b'=')?;
        let value = self.value()?;
        self.expect(b';')?;
        Ok((name, value))
    }

    fn foreach(&mut self) -> Parsed<Statement> {
        let variable = self.name()?;
        self.expect(b'=')?;
        let over = if self.eat(b'{') { self.separated(b'}', Self::range_piece)? } else { vec![self.range_piece()?] };
        self.expect_keyword(Keyword::In, "'in'")?;
        Ok(Statement::Foreach { variable, over, body: self.block_or_statement()? })
    }

    fn conditional(&mut self) -> Parsed<Statement> {
        let condition = self.value()?;
        self.expect_keyword(Keyword::Then, "'then'")?;
        let then = self.block_or_statement()?;
        let otherwise = if self.eat_token(Token::Keyword(Keyword::Else)) { self.block_or_statement()? } else { vec![] };
        Ok(Statement::If { condition, then, otherwise })
    }

    fn let_in(&mut self) -> Parsed<Statement> {
        let bindings = self.one_or_more(Self::binding)?;
        self.expect_keyword(Keyword::In, "'in'")?;
        Ok(Statement::Let { bindings, body: self.block_or_statement()? })
    }

    fn binding(&mut self) -> Parsed<Let> {
        let first = self.name()?;
        // These two words are not reserved, so a field may have one as its name.
        let mode = match first.of(self.text) {
            "append" if self.peek() == Token::Name => LetMode::Append,
            "prepend" if self.peek() == Token::Name => LetMode::Prepend,
            _ => LetMode::Replace,
        };
        let name = if mode == LetMode::Replace { first } else { self.name()? };
        let bits = if self.eat(b'{') {
            self.separated(b'}', Self::range_piece)?
        } else if self.eat(b'<') {
            self.separated(b'>', Self::range_piece)?
        } else {
            Vec::new()
        };
        if mode != LetMode::Replace && !bits.is_empty() {
            return Err(SyntaxError::new(first, format!("'{}' takes no range of bits", first.of(self.text))));
        }
        self.expect(b'=')?;
        Ok(Let { mode, name, bits, value: self.value()? })
    }

    fn check(&mut self) -> Parsed<Check> {
        let is_assertion = self.peek() == Token::Keyword(Keyword::Assert);
        self.bump();
        let mut condition = None;
        if is_assertion {
            condition = Some(self.value()?);
            self.expect(b',')?;
        }
        let message = self.value()?;
        self.expect(b';')?;
        Ok(Check { condition, message })
    }

    fn block_or_statement(&mut self) -> Parsed<Vec<Statement>> {
        if self.at(b'{') { self.block() } else { Ok(vec![self.nested(Self::try_statement)?]) }
    }

    fn block(&mut self) -> Parsed<Vec<Statement>> {
        self.expect(b'{')?;
        let mut statements = Vec::new();
        while !self.eat(b'}') {
            if self.peek() == Token::End {
                statements.push(Statement::Error(self.expected("'}'")));
                break;
            }
            statements.push(self.statement());
        }
        Ok(statements)
    }

    fn object_name(&mut self, keyword: Span) -> Parsed<ObjectName> {
        let value = if self.at_record_body() { None } else { Some(self.name_value()?) };
        Ok(ObjectName { span: value.as_ref().map_or(keyword, |value| value.span), value })
    }

    pub fn at_record_body(&mut self) -> bool {
        matches!(self.peek(), Token::Punctuation(b':' | b';' | b'{'))
    }

    fn parameters(&mut self) -> Parsed<Vec<Declaration>> {
        if self.eat(b'<') { self.separated(b'>', Self::declaration) } else { Ok(Vec::new()) }
    }

    fn declaration(&mut self) -> Parsed<Declaration> {
        let ty = self.ty()?;
        let name = self.name()?;
        let value = if self.eat(b'=') { Some(self.value()?) } else { None };
        Ok(Declaration { ty, name, value })
    }

    fn record_body(&mut self) -> Parsed<RecordBody> {
        let parents = if self.eat(b':') { self.one_or_more(Self::class_ref)? } else { Vec::new() };
        let mut items = Vec::new();
        if self.eat(b';') {
            return Ok(RecordBody { parents, items });
        }
        if !self.eat(b'{') {
            items.push(BodyItem::Error(self.expected("'{' or ';'")));
            if !starts_object(self.peek()) {
                self.recover(Span::default(), true);
            }
            return Ok(RecordBody { parents, items });
        }
        while !self.eat(b'}') {
            let token = self.peek();
            let start = self.span;
            if token == Token::End || starts_object(token) {
                items.push(BodyItem::Error(self.expected("'}'")));
                break;
            }
            items.push(self.body_item().unwrap_or_else(|error| {
                self.recover(start, false);
                BodyItem::Error(error)
            }));
        }
        if self.text[self.span.start as usize..].starts_with(';') {
            let semicolon = self.bump();
            items.push(BodyItem::Error(SyntaxError::new(semicolon, "a body in braces takes no ';' after it")));
        }
        Ok(RecordBody { parents, items })
    }

    fn body_item(&mut self) -> Parsed<BodyItem> {
        let item = match self.peek() {
            Token::Keyword(Keyword::Assert | Keyword::Dump) => return self.check().map(BodyItem::Check),
            Token::Keyword(Keyword::Defvar) => {
                self.bump();
                return self.defvar().map(|(name, value)| BodyItem::Defvar { name, value });
            }
            Token::Keyword(Keyword::Let) => {
                self.bump();
                BodyItem::Let(self.binding()?)
            }
            _ => {
                let may_stay_unresolved = self.eat_token(Token::Keyword(Keyword::Field));
                BodyItem::Field { declaration: self.declaration()?, may_stay_unresolved }
            }
        };
        self.expect(b';')?;
        Ok(item)
    }
}
