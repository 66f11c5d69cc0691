//! A sentence about an entry, with values put in: `Pay a coin of {coin}, which leaves {a - coin}.`

use crate::error::{Result, fail};
use crate::parser::Parser;
use crate::{Expression, Recurrence, Source, State, Table, Type, Working, show};

/// Words, each followed by an expression; and the words at the end.
#[derive(Clone, Debug)]
pub struct Sentence {
    parts: Vec<(String, Expression)>,
    end: String,
    /// The variables of the rule's loops that it uses, each with its name.
    choices: Vec<(String, usize)>,
}

impl Recurrence {
    /// Reads a sentence. Its braces may use what the rule does, and the names of the rule's loops.
    pub fn sentence(&self, Source { text, start }: Source) -> Result<Sentence> {
        let (mut scope, mut names) = (self.scope.clone(), self.rule.declared());
        names.truncate(scope.room());
        let declare =
            |&(name, _): &(&str, usize)| (name.to_owned(), scope.declare(name, Type::INT));
        let mut choices = Vec::from_iter(names.iter().map(declare));
        let (mut parts, mut rest) = (Vec::new(), text);
        while let Some((words, after)) = rest.split_once('{') {
            let start = start + text.len() - after.len();
            let Some((text, after)) = after.split_once('}') else {
                return fail(&(start - 1..start), "this brace is never closed");
            };
            let mut value = Parser::parse(Source { text, start }, Parser::expression)?;
            scope.check(&mut value.root)?;
            if !value.root.ty.is_number() && value.root.ty != Type::TEXT {
                return fail(&value.root.span, "a sentence can show a number or a string");
            }
            parts.push((words.to_owned(), value));
            rest = after;
        }
        choices.retain(|&(_, variable)| parts.iter().any(|(_, value)| value.reads(variable)));
        Ok(Sentence { parts, end: rest.into(), choices })
    }
}

impl Table<'_> {
    /// A sentence about a state, unless it names a loop that chose nothing in its `working`.
    pub fn say(&mut self, sentence: &Sentence, state: State, working: &Working) -> Option<String> {
        self.machine.enter(state, self.recurrence);
        for (name, variable) in &sentence.choices {
            self.machine.variables[*variable] = working.choices.iter().find(|it| it.0 == *name)?.1;
        }
        let mut text = String::new();
        for (words, expression) in &sentence.parts {
            let value = self.machine.evaluate(expression).ok()?;
            text += words;
            match expression.root.ty {
                Type::TEXT => text.extend(self.machine.memory.string(value).escape_debug()),
                ty => text += &show(value, ty),
            }
        }
        Some(text + &sentence.end)
    }
}
