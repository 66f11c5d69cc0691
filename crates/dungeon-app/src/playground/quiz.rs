//! The quiz. The page keeps the seed, and each request poses the same questions again from it.

use dungeon_learn::quiz::{self, Grade, Question, Score};
use serde::Deserialize;
use serde_json::{Value, json};

use super::markdown::to_html;
use super::named::Named;
use crate::error::{Error, Result};

#[derive(Deserialize)]
pub struct Round {
    problem: Named,
    seed: u64,
}

impl Round {
    fn questions(&self) -> Result<Vec<Question>> {
        Ok(quiz::questions(self.problem.0, self.seed)?)
    }
}

pub fn questions(round: Round) -> Result<Value> {
    let posed = round.questions()?.into_iter().map(|question| {
        json!({
            "kind": question.kind.to_string(),
            "difficulty": question.difficulty,
            "prompt": to_html(&question.prompt),
            "choices": question.choices.iter().map(|choice| to_html(choice)).collect::<Value>(),
            "hint": to_html(&question.hint),
        })
    });
    Ok(posed.collect())
}

#[derive(Deserialize)]
pub struct Attempt {
    #[serde(flatten)]
    round: Round,
    index: usize,
    /// `None` gives up.
    reply: Option<String>,
}

pub fn grade(Attempt { round, index, reply }: Attempt) -> Result<Grade> {
    let questions = round.questions()?;
    let question = questions.get(index).ok_or_else(|| Error::new("there is no such question"))?;
    let grade = reply
        .map_or_else(|| Ok(question.give_up()), |reply| question.grade(&reply))
        .map_err(Error::new)?;
    Ok(Grade {
        right: grade.right,
        answer: to_html(&grade.answer),
        mistake: grade.mistake.as_deref().map(to_html),
        solution: to_html(&grade.solution),
    })
}

#[derive(Deserialize)]
pub struct Results {
    #[serde(flatten)]
    round: Round,
    results: Vec<bool>,
}

pub fn score(Results { round, results }: Results) -> Result<Score> {
    Ok(Score::of(round.problem.0, round.questions()?.iter().zip(results)))
}
