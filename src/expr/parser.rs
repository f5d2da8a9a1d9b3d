//! An operator-precedence parser. It recurses only for brackets and calls, so that the deepest expression needs
//! little stack.

use std::ops::Range;

use super::lexer::{Token, tokens};
use super::mistake::Mistake;
use super::operators::{Operation, Precedence, Typed};
use super::tree::{Expr, Fact, TargetExpr, Var};
use super::variables;
use super::vocabulary::{Compiled, Vocabulary};
use crate::base::{Type, closest, limits};

/// Words that cannot name a drive, a trait or an expression.
pub(crate) const RESERVED: [&str; 13] = [
    "and",
    "or",
    "not",
    "true",
    "false",
    "time",
    "distance",
    "affection",
    "self",
    "object",
    "avatar",
    "world",
    "game",
];

pub(crate) fn compile(text: &str, vocabulary: &dyn Vocabulary) -> Result<Compiled, Mistake> {
    let mut parser = Parser::new(text, vocabulary)?;
    let Typed { expr, ty, .. } = parser.any()?;
    if parser.peek() != Token::End {
        return Err(parser.unexpected("an operator"));
    }
    Ok(Compiled {
        expr,
        ty,
        terms: parser.terms,
        depth: parser.deepest,
        reads_object: parser.reads_object,
        is_random: parser.is_random,
    })
}

/// Reads `nearest(tree)` and the like.
pub(crate) fn finder(text: &str, vocabulary: &dyn Vocabulary) -> Result<TargetExpr, Mistake> {
    let mut parser = Parser::new(text, vocabulary)?;
    let who = parser.who()?;
    if parser.peek() == Token::End { Ok(who) } else { Err(parser.unexpected("nothing more")) }
}

/// Reads what a step can set: a path such as `object.locked`, or one that starts with a call.
pub(crate) fn variable(text: &str, vocabulary: &dyn Vocabulary) -> Result<(Var, Type), Mistake> {
    // An object's name may have brackets.
    let is_path = text.split_once('.').is_some_and(|(owner, _)| vocabulary.who(owner).is_ok());
    if is_path || !text.contains('(') {
        return variables::by_path(text, vocabulary);
    }
    match compile(text, vocabulary)? {
        Compiled { expr: Expr::Fact(Fact::Var(var)), ty, .. } => Ok((var, ty)),
        _ => Err(format!("`{text}` is not a variable").into()),
    }
}

fn is_finder(word: &str, vocabulary: &dyn Vocabulary) -> bool {
    vocabulary.finders().iter().any(|finder| finder.signature.name == word)
}

pub(super) struct Parser<'a> {
    text: &'a str,
    tokens: Vec<(Token<'a>, Range<usize>)>,
    next: usize,
    pub(super) vocabulary: &'a dyn Vocabulary,
    depth: usize,
    deepest: usize,
    terms: usize,
    pub(super) reads_object: bool,
    pub(super) is_random: bool,
}

type Parsed = Result<Typed, Mistake>;

impl<'a> Parser<'a> {
    fn new(text: &'a str, vocabulary: &'a dyn Vocabulary) -> Result<Self, Mistake> {
        Ok(Self {
            text,
            tokens: tokens(text)?,
            next: 0,
            vocabulary,
            depth: 0,
            deepest: 0,
            terms: 0,
            reads_object: false,
            is_random: false,
        })
    }

    pub(super) fn peek(&self) -> Token<'a> {
        self.tokens[self.next].0
    }

    pub(super) fn peek_after(&self) -> Token<'a> {
        self.tokens.get(self.next + 1).map_or(Token::End, |(token, _)| *token)
    }

    pub(super) fn ahead(&self) -> impl Iterator<Item = Token<'a>> {
        self.tokens[self.next..].iter().map(|(token, _)| *token)
    }

    /// The text from this byte to the end of the last token that was read.
    pub(super) fn read_since(&self, start: usize) -> (&'a str, Range<usize>) {
        let span = start..self.tokens[self.next - 1].1.end;
        (&self.text[span.clone()], span)
    }

    pub(super) fn span(&self) -> Range<usize> {
        self.tokens[self.next].1.clone()
    }

    pub(super) fn eat(&mut self, token: Token) -> bool {
        let found = self.peek() == token;
        self.next += usize::from(found);
        found
    }

    pub(super) fn require(&mut self, sign: &'static str) -> Result<(), Mistake> {
        if self.eat(Token::Sign(sign)) {
            Ok(())
        } else {
            Err(self.unexpected(&format!("`{sign}`")))
        }
    }

    pub(super) fn unexpected(&self, wanted: &str) -> Mistake {
        let message = match self.peek() {
            Token::End => format!("the expression ends where {wanted} should follow"),
            _ => format!("expected {wanted} here"),
        };
        let typo = match self.peek() {
            Token::Word(word) => closest(word, ["and", "or"]).filter(|near| *near != word),
            _ => None,
        };
        Mistake::from(message).suggesting(typo).at(self.span())
    }

    fn typed(&self, start: usize, expr: Expr, ty: Type) -> Parsed {
        Ok(Typed { expr, ty, span: self.read_since(start).1 })
    }

    fn count_size(&mut self, terms: usize, depth: usize) -> Result<(), Mistake> {
        self.terms += terms;
        self.deepest = self.deepest.max(self.depth + depth);
        if self.deepest > limits::NESTING {
            return Err(format!("nesting is deeper than {}", limits::NESTING).into());
        }
        if self.terms > limits::EXPRESSION_TERMS {
            return Err(format!("more than {} terms", limits::EXPRESSION_TERMS).into());
        }
        Ok(())
    }

    pub(super) fn nested<T>(
        &mut self,
        inner: fn(&mut Self) -> Result<T, Mistake>,
    ) -> Result<T, Mistake> {
        self.count_size(0, 1)?;
        self.depth += 1;
        let parsed = inner(self);
        self.depth -= 1;
        parsed
    }

    pub(super) fn any(&mut self) -> Parsed {
        let mut pending = Vec::new();
        loop {
            self.read_prefixes(&mut pending)?;
            let operand = self.term()?;
            if let Some(whole) = self.read_operator(&mut pending, operand)? {
                return Ok(whole);
            }
        }
    }

    #[inline(never)]
    fn read_prefixes(&mut self, pending: &mut Vec<Operation>) -> Result<(), Mistake> {
        loop {
            let may_negate = pending.last().is_none_or(|last| last.precedence <= Precedence::Not);
            let precedence = match self.peek() {
                Token::Word("not") if may_negate => Precedence::Not,
                Token::Sign("-") => Precedence::Sign,
                _ => return Ok(()),
            };
            self.count_size(0, 1)?;
            pending.push(Operation { precedence, start: self.span().start, operands: Vec::new() });
            (self.depth, self.next) = (self.depth + 1, self.next + 1);
        }
    }

    /// Gives the operand to the operations that bind more tightly than the next operator, and then reads that. With
    /// no next operator, returns the whole expression.
    #[inline(never)]
    fn read_operator(
        &mut self,
        pending: &mut Vec<Operation>,
        mut operand: Typed,
    ) -> Result<Option<Typed>, Mistake> {
        let next = Precedence::of(self.peek());
        while let Some(operation) =
            pending.pop_if(|it| next.is_none_or(|(next, _)| it.precedence > next))
        {
            self.depth -= usize::from(operation.operands.is_empty());
            let span = self.read_since(operation.start).1;
            operand = operation.finish(operand, span)?;
        }
        let Some((precedence, sign)) = next else { return Ok(Some(operand)) };
        self.next += 1;
        match pending.last_mut().filter(|last| last.precedence == precedence) {
            Some(_) if precedence == Precedence::Comparison => {
                return Err("comparisons do not chain: join them with `and`".to_owned().into());
            }
            Some(last) => last.operands.push((operand, sign)),
            None => pending.push(Operation {
                precedence,
                start: operand.span.start,
                operands: vec![(operand, sign)],
            }),
        }
        Ok(None)
    }

    fn term(&mut self) -> Parsed {
        self.count_size(1, 0)?;
        let (token, span) = (self.peek(), self.span());
        if matches!(token, Token::End | Token::Member(_) | Token::Word("and" | "or" | "not"))
            || matches!(token, Token::Sign(sign) if sign != "(")
        {
            return Err(self.unexpected("a value"));
        }
        if matches!((token, self.peek_after()), (Token::Word(word), Token::Sign("(")) if word == "toward" || is_finder(word, self.vocabulary))
        {
            let (var, ty) = self.variable_of_call()?;
            return self.typed(span.start, Expr::Fact(Fact::Var(var)), ty);
        }
        self.next += 1;
        let (expr, ty) = match token {
            Token::Number(number) => (Expr::constant(number), Type::Number),
            Token::Text(text) => (Expr::constant(text), Type::Text),
            Token::Word(word) => self.word(word).map_err(|mistake| mistake.at(span.clone()))?,
            Token::Sign(_) | Token::Member(_) | Token::End => {
                let inner = self.nested(Self::any)?;
                self.require(")")?;
                (inner.expr, inner.ty)
            }
        };
        self.typed(span.start, expr, ty)
    }

    fn word(&mut self, word: &str) -> Result<(Expr, Type), Mistake> {
        if self.eat(Token::Sign("(")) {
            let called = self.call(word)?;
            self.require(")")?;
            return Ok(called);
        }
        self.variable_or_constant(word)
    }

    /// Not inlined, to keep its locals out of the recursion's frames.
    #[inline(never)]
    fn variable_or_constant(&mut self, word: &str) -> Result<(Expr, Type), Mistake> {
        if let Some(named) = self.vocabulary.named_expression(word) {
            let named = named?;
            self.count_size(named.terms, named.depth + 1)?;
            self.reads_object |= named.reads_object;
            self.is_random |= named.is_random;
            return Ok((named.expr, named.ty));
        }
        let (fact, ty) = match (word, word.strip_prefix("game.")) {
            ("true" | "false", _) => return Ok((Expr::constant(word == "true"), Type::Bool)),
            ("time", _) => (Fact::Time, Type::Number),
            ("distance", _) => {
                (Fact::Distance(TargetExpr::Actor, TargetExpr::Object), Type::Number)
            }
            (_, Some(name)) => {
                (Fact::Game(self.vocabulary.game_value(name), Vec::new()), Type::Any)
            }
            _ => variables::by_path(word, self.vocabulary).map(|(var, ty)| (Fact::Var(var), ty))?,
        };
        self.reads_object |= match &fact {
            Fact::Var(var) => var.depends_on_object(),
            fact => matches!(fact, Fact::Distance(_, TargetExpr::Object)),
        };
        Ok((Expr::Fact(fact), ty))
    }
}
