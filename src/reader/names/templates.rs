//! Reads a text with `{expressions}` to fill in.

use super::resolver::Resolver;
use crate::base::closest;
use crate::content::{DeedPart, Gap, Template};
use crate::expr::{self, Expr, Mistake};
use crate::reader::Node;

impl<'a> Resolver<'a> {
    /// Braces that hold no valid expression are an error.
    pub(crate) fn sentence(self, node: Node<'a>) -> Option<Template> {
        Self::template(node, |source| self.gap(node, source), |mistake| node.mistake(mistake))
    }

    /// Braces that hold no valid expression stay as they are, with a warning. A game may fill them in itself.
    pub(crate) fn line(self, node: Node<'a>) -> Option<Template> {
        node.name()?;
        Self::template(
            node,
            |source| self.gap(node, source),
            |mistake| {
                self.symbols.add_note(|notes| notes.unfilled_braces.push((node.place(), mistake)))
            },
        )
    }

    /// A deed's `tell`, which is told when only the names are known.
    pub(crate) fn deed_text(node: Node<'a>) -> Option<Template<DeedPart>> {
        let part = |source: &str| match source.trim() {
            "doer" => Ok(DeedPart::Doer),
            "target" => Ok(DeedPart::Target),
            other => Err(Mistake::from(format!(
                "`{{{other}}}` is not filled in here: only `{{doer}}` and `{{target}}` are"
            ))
            .suggesting(closest(other, ["doer", "target"]))),
        };
        node.name()?;
        Self::template(node, part, |mistake| node.mistake(mistake))
    }

    /// `read` compiles what is between two braces.
    fn template<T>(
        node: Node<'a>,
        read: impl Fn(&str) -> Result<T, Mistake>,
        report: impl Fn(Mistake),
    ) -> Option<Template<T>> {
        let (mut rest, mut plain) = (node.text()?, String::new());
        let mut template = Template { start: "".into(), gaps: Vec::new() };
        let end_plain = |template: &mut Template<T>, plain: &mut String| {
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
                let end = rest.find(['{', '}']).filter(|end| rest[*end..].starts_with('}'));
                let source = end
                    .map(|end| &rest[..end])
                    .ok_or("a `{` in this text is not closed".to_owned().into());
                match source.and_then(|source| Ok((source, read(source)?))) {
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

    /// `{actor}` and `{object}` give what those objects are `called`, or else their names.
    fn gap(self, node: Node<'a>, source: &str) -> Result<Expr, Mistake> {
        let has_called = self.symbols.names.called().is_some();
        let expression = match source.trim() {
            "actor" if has_called => "if(has(self.called), self.called, name(self))",
            "object" if has_called => "if(has(object.called), object.called, name(object))",
            "actor" => "name(self)",
            "object" => "name(object)",
            other => other,
        };
        let compiled = expr::compile(expression, &self.lookup(node)).map_err(|mut mistake| {
            mistake.span = None;
            mistake
        })?;
        Ok(compiled.expr)
    }
}
