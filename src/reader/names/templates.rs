//! Reads a text with `{expressions}` to fill in.

use super::resolver::Resolver;
use crate::content::{Gap, Template};
use crate::expr::{self, Expr, Mistake};
use crate::reader::Node;

impl<'a> Resolver<'a> {
    /// Braces that hold no valid expression are an error.
    pub(crate) fn sentence(self, node: Node<'a>) -> Option<Template> {
        self.template(node, |mistake| node.mistake(mistake))
    }

    /// Braces that hold no valid expression stay as they are, with a warning. A game may fill them in itself.
    pub(crate) fn line(self, node: Node<'a>) -> Option<Template> {
        node.name()?;
        self.template(node, |mistake| {
            self.symbols.add_note(|notes| notes.unfilled_braces.push((node.place(), mistake)))
        })
    }

    fn template(self, node: Node<'a>, report: impl Fn(Mistake)) -> Option<Template> {
        let (mut rest, mut plain) = (node.text()?, String::new());
        let mut template = Template { start: "".into(), gaps: Vec::new() };
        let end_plain = |template: &mut Template, plain: &mut String| {
            let last = template.gaps.last_mut().map_or(&mut template.start, |gap| &mut gap.after);
            *last = std::mem::take(plain).into();
        };
        let mut open_escapes = 0_usize;
        while let Some(index) = rest.find(['{', '}']) {
            plain += &rest[..index];
            let (brace, after) = rest[index..].split_at(1);
            rest = after;
            let is_doubled = rest.starts_with(brace);
            if is_doubled && (brace == "{" || open_escapes > 0) {
                open_escapes = if brace == "{" { open_escapes + 1 } else { open_escapes - 1 };
                rest = &rest[1..];
            } else if brace == "{" {
                match self.gap(node, rest) {
                    Ok((source, value)) => {
                        end_plain(&mut template, &mut plain);
                        template.gaps.push(Gap { source: source.into(), value, after: "".into() });
                        rest = &rest[source.len() + 1..];
                        continue;
                    }
                    Err(mistake) => report(mistake),
                }
            }
            plain += brace;
        }
        plain += rest;
        end_plain(&mut template, &mut plain);
        Some(template)
    }

    /// Compiles what `opened` holds up to its `}`. `{actor}` and `{object}` give those objects' names.
    fn gap(self, node: Node<'a>, opened: &'a str) -> Result<(&'a str, Expr), Mistake> {
        let end = opened.find(['{', '}']).filter(|end| opened[*end..].starts_with('}'));
        let source = &opened[..end.ok_or("a `{` in this text is not closed".to_owned())?];
        let expression = match source.trim() {
            "actor" => "name(self)",
            "object" => "name(object)",
            other => other,
        };
        let compiled = expr::compile(expression, &self.lookup(node)).map_err(|mut mistake| {
            mistake.span = None;
            mistake
        })?;
        Ok((source, compiled.expr))
    }
}
