//! Parses calls of functions and finders.

use super::lexer::Token;
use super::math::Math;
use super::mistake::Mistake;
use super::parser::Parser;
use super::signature::{Declared, Finds, Param, Reads};
use super::tree::{Arg, Call, Expr, Fact, TargetExpr, Var};
use super::variables::{self, Variable};
use super::vocabulary::Vocabulary;
use crate::base::{Type, closest};

type ReadCall = fn(&mut Parser) -> Result<(Expr, Type), Mistake>;

/// The calls that are built into the language: the signature, description and parser of each.
const SPECIAL_FORMS: [(&str, &str, ReadCall); 4] = [
    ("if(test, a, b)", "`a` if the test holds, else `b`.", |parser| parser.if_call()),
    ("has(x)", "Whether `x` has a value.", |parser| {
        Ok((Expr::Has(Box::new(parser.expression(Type::Any)?)), Type::Bool))
    }),
    ("distance(WHO, WHO)", "The metres between their centres.", |parser| {
        let (from, to) = parser.two_targets()?;
        Ok((Expr::Fact(Fact::Distance(from, to)), Type::Number))
    }),
    ("affection(WHO, WHO)", "What the first feels for the second.", |parser| {
        let (who, toward) = parser.two_targets()?;
        Ok((Expr::Fact(Fact::Var(Var::Affection(who, toward))), Type::Number))
    }),
];

const TOWARD: (&str, &str) = (
    "toward(WHO, WHO?)",
    "With `.NAME` after it, a value that the actor keeps for that object, or that the first keeps for the second.",
);

/// The form and the description of each function that this folder defines.
pub(crate) fn built_in_forms() -> impl Iterator<Item = (&'static str, &'static str)> {
    let math = Math::FUNCTIONS.iter().map(|(_, form, about)| (*form, *about));
    SPECIAL_FORMS.into_iter().map(|(form, about, _)| (form, about)).chain([TOWARD]).chain(math)
}

/// The function name in a signature: the text before `(`.
fn name_in(form: &str) -> &str {
    form.split_once('(').map_or("", |(name, _)| name)
}

fn finds_point(finder: &TargetExpr) -> bool {
    matches!(finder, TargetExpr::Finder(call) if call.signature.info.finds == Finds::Point)
}

impl Parser<'_> {
    /// Reads from after the opening bracket up to the closing one.
    pub(super) fn call(&mut self, name: &str) -> Result<(Expr, Type), Mistake> {
        if let Some(name) = name.strip_prefix("game.") {
            let fact = Fact::Game(self.vocabulary.game_value(name), self.expressions(Type::Any)?);
            return Ok((Expr::Fact(fact), Type::Any));
        }
        if let Some((form, _, read)) = SPECIAL_FORMS.iter().find(|(form, ..)| name_in(form) == name)
        {
            self.check_argument_count(form)?;
            return read(self);
        }
        if let Some((math, form, _)) = Math::FUNCTIONS.iter().find(|row| name_in(row.1) == name) {
            self.check_argument_count(form)?;
            return self.math(*math);
        }
        self.function_call(name)
    }

    #[inline(never)]
    fn function_call(&mut self, name: &str) -> Result<(Expr, Type), Mistake> {
        let mut functions = self.vocabulary.functions();
        let names = functions.iter().map(|function| function.signature.name);
        let Some(found) = names.clone().position(|known| known == name) else {
            let known = names.chain(built_in_forms().map(|(form, _)| name_in(form)));
            return Err(Mistake::unknown("function", name, known));
        };
        let function = functions.swap_remove(found);
        self.check_argument_count(&function.signature.form())?;
        let call = self.declared_call(function, Self::who)?;
        let ty = call.signature.info.returns;
        self.is_random |= call.signature.info.reads == Reads::Random;
        Ok((Expr::Fact(Fact::Call(call)), ty))
    }

    /// Reads an object's name, a finder, or a variable that names an object.
    pub(super) fn who(&mut self) -> Result<TargetExpr, Mistake> {
        let (Token::Word(name), Token::Sign("(")) = (self.peek(), self.peek_after()) else {
            return self.object_name();
        };
        let start = self.span().start;
        let variable = if name == "toward" {
            self.kept_variable()?
        } else {
            let finder = self.finder(name)?;
            let Token::Member(path) = self.peek() else { return Ok(finder) };
            self.member(path, |vocabulary| variables::of(finder, path, vocabulary))?
        };
        let (written, span) = self.read_since(start);
        variables::as_target(variable, written).map_err(|mistake| mistake.at(span))
    }

    /// Reads `carried(self).ale` or `toward(object).debt`.
    #[inline(never)]
    pub(super) fn variable_of_call(&mut self) -> Result<Variable, Mistake> {
        let (token, start) = (self.peek(), self.span().start);
        let finder = match token {
            Token::Word(name) if name != "toward" => self.finder(name)?,
            _ => return self.kept_variable(),
        };
        match self.peek() {
            Token::Member(path) if !finds_point(&finder) => {
                self.member(path, |vocabulary| variables::of(finder, path, vocabulary))
            }
            _ => Err(self.misplaced_finder(&finder, start)),
        }
    }

    fn kept_variable(&mut self) -> Result<Variable, Mistake> {
        let span = self.span();
        self.eat(Token::Word("toward"));
        self.require("(")?;
        self.check_argument_count(TOWARD.0).map_err(|mistake| mistake.at(span))?;
        let first = self.nested(Self::who)?;
        let pair = match self.eat(Token::Sign(",")) {
            true => (first, self.nested(Self::who)?),
            false => (TargetExpr::Actor, first),
        };
        self.require(")")?;
        let Token::Member(path) = self.peek() else {
            return Err(self.unexpected("`.NAME`, for one of a kind's `toward`,"));
        };
        self.member(path, |vocabulary| variables::kept(pair, path, vocabulary))
    }

    /// Reads the `.path` that is next.
    fn member(
        &mut self,
        path: &str,
        resolve: impl FnOnce(&dyn Vocabulary) -> Result<Variable, Mistake>,
    ) -> Result<Variable, Mistake> {
        let span = self.span();
        self.eat(Token::Member(path));
        let variable = resolve(self.vocabulary).map_err(|mistake| mistake.at(span))?;
        self.reads_object |= variable.0.depends_on_object();
        Ok(variable)
    }

    fn finder(&mut self, name: &str) -> Result<TargetExpr, Mistake> {
        let span = self.span();
        self.eat(Token::Word(name));
        self.require("(")?;
        let mut finders = self.vocabulary.finders();
        let names = finders.iter().map(|finder| finder.signature.name);
        let Some(found) = names.clone().position(|known| known == name) else {
            let forms: Vec<_> = finders.iter().map(|finder| finder.signature.form()).collect();
            let all = forms.join("`, `");
            let message = format!("`{name}` does not find an object; the finders are `{all}`");
            return Err(Mistake::from(message).suggesting(closest(name, names)).at(span));
        };
        let finder = finders.swap_remove(found);
        self.check_argument_count(&finder.signature.form()).map_err(|mistake| mistake.at(span))?;
        let call = self.declared_call(finder, |parser| parser.nested(Self::who))?;
        self.require(")")?;
        Ok(TargetExpr::Finder(Box::new(call)))
    }

    /// The error for a finder that was used as a value. It says what to write instead.
    #[cold]
    fn misplaced_finder(&self, finder: &TargetExpr, start: usize) -> Mistake {
        let (call, span) = self.read_since(start);
        let value = if finds_point(finder) { "position" } else { "name" };
        let mut message = format!(
            "`{call}` is a finder, not a value: `{value}({call})` is one, and `has({value}({call}))` tests whether it finds anything"
        );
        if name_in(call).trim_end() == "carried" {
            message += "; `carrying(WHO, KIND)` tests for one kind";
        }
        Mistake::from(message).at(span)
    }

    /// Checks the number of arguments. Call this before reading them: if one is left out, the
    /// others would be read in the wrong positions and give confusing errors.
    fn check_argument_count(&self, form: &str) -> Result<(), Mistake> {
        let Some(given) = self.count_arguments() else { return Ok(()) };
        let shown = form.matches(',').count() + usize::from(!form.ends_with("()"));
        let most = if form.ends_with("…)") { usize::MAX } else { shown };
        if (shown - form.matches(['?', '…']).count()..=most).contains(&given) {
            return Ok(());
        }
        let (name, plural) = (name_in(form), if given == 1 { "" } else { "s" });
        Err(format!("`{name}` is written `{form}`, not with {given} argument{plural}").into())
    }

    /// `None` if the bracket is never closed.
    fn count_arguments(&self) -> Option<usize> {
        let (mut depth, mut commas) = (0, 0);
        for (index, token) in self.ahead().enumerate() {
            match (token, depth) {
                (Token::Sign(")"), 0) => return Some(commas + usize::from(index > 0)),
                (Token::Sign(","), 0) => commas += 1,
                (Token::Sign("("), _) => depth += 1,
                (Token::Sign(")"), _) => depth -= 1,
                _ => {}
            }
        }
        None
    }

    fn declared_call<I>(
        &mut self,
        declared: Declared<I>,
        read_who: fn(&mut Self) -> Result<TargetExpr, Mistake>,
    ) -> Result<Call<I>, Mistake> {
        let mut args = Vec::new();
        for (index, (_, param)) in declared.signature.params.iter().enumerate() {
            if index >= declared.signature.required && self.peek() == Token::Sign(")") {
                break;
            }
            if index > 0 {
                self.require(",")?;
            }
            args.push(match param {
                Param::Who => Arg::Who(read_who(self)?),
                Param::Number => Arg::Number(self.expression(Type::Number)?),
                _ => self.name(|vocabulary, name| vocabulary.argument(*param, name))?,
            });
        }
        Ok(Call::new(declared, args))
    }

    fn if_call(&mut self) -> Result<(Expr, Type), Mistake> {
        let test = self.expression(Type::Bool)?;
        self.require(",")?;
        let then = self.nested(Self::any)?;
        self.require(",")?;
        let (ty, otherwise) = (then.ty, self.expression(then.ty)?);
        Ok((Expr::If(Box::new([test, then.expect(ty)?, otherwise])), ty))
    }

    fn math(&mut self, function: Math) -> Result<(Expr, Type), Mistake> {
        let arguments = self.expressions(Type::Number)?;
        let constants = arguments.iter().map(|argument| match argument {
            Expr::Constant(value) => Some(value),
            _ => None,
        });
        function.check(&constants.collect::<Vec<_>>())?;
        Ok((Expr::Math(function, arguments), Type::Number))
    }

    fn expression(&mut self, ty: Type) -> Result<Expr, Mistake> {
        self.nested(Self::any)?.expect(ty)
    }

    fn expressions(&mut self, ty: Type) -> Result<Vec<Expr>, Mistake> {
        let mut arguments = Vec::new();
        while self.peek() != Token::Sign(")")
            && (arguments.is_empty() || self.eat(Token::Sign(",")))
        {
            arguments.push(self.expression(ty)?);
        }
        Ok(arguments)
    }

    /// Reads a name, bare or in quotes, and looks it up.
    fn name<T>(
        &mut self,
        look_up: impl Fn(&dyn Vocabulary, &str) -> Result<T, Mistake>,
    ) -> Result<T, Mistake> {
        let (token, span) = (self.peek(), self.span());
        let (Token::Word(name) | Token::Text(name)) = token else {
            return Err(self.unexpected("a name"));
        };
        self.eat(token);
        look_up(self.vocabulary, name).map_err(|mistake| mistake.at(span))
    }

    fn object_name(&mut self) -> Result<TargetExpr, Mistake> {
        let who = self.name(|vocabulary, name| match name.contains('.') {
            true => variables::as_target(variables::by_path(name, vocabulary)?, name),
            false => vocabulary.who(name),
        })?;
        self.reads_object |= who.depends_on_object();
        Ok(who)
    }

    fn two_targets(&mut self) -> Result<(TargetExpr, TargetExpr), Mistake> {
        let first = self.who()?;
        self.require(",")?;
        Ok((first, self.who()?))
    }
}
