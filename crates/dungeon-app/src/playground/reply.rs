//! What a route sends back.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::advice::Message;
use crate::error::{Error, Result};

/// The media type of a page.
pub const HTML: &str = "text/html; charset=utf-8";

/// The media type of an error: its report as `text`, and whether it `namesField`.
pub const ERROR: &str = "application/x-error+json";

/// What goes back to the page. Bad input is an everyday reply, of the type [`ERROR`].
pub struct Reply {
    /// What the body holds, such as `application/json`.
    pub media_type: &'static str,
    /// The reply itself.
    pub body: Vec<u8>,
}

pub fn json<Q: DeserializeOwned, A: Serialize>(
    answer: impl FnOnce(Q) -> Result<A>,
    question: &[u8],
) -> serde_json::Result<Reply> {
    let as_json = |question| serde_json::to_vec(&answer(question)?).map_err(Error::new);
    file("application/json", as_json, question)
}

pub fn file<Q: DeserializeOwned, A: Into<Vec<u8>>>(
    media_type: &'static str,
    answer: impl FnOnce(Q) -> Result<A>,
    question: &[u8],
) -> serde_json::Result<Reply> {
    Ok(match answer(serde_json::from_slice(question)?) {
        Ok(body) => Reply { media_type, body: body.into() },
        Err(error) => Reply { media_type: ERROR, body: serde_json::to_vec(&Message::from(error))? },
    })
}
