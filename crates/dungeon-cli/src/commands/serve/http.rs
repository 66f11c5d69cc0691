//! The playground over HTTP, for the person at this machine, with each request within bounds.
//!
//! Listening on loopback stops other machines, but not other sites open in the same browser.
//! Those give themselves away by `Origin` or, once they have pointed their own name at
//! 127.0.0.1, by `Host`.

use std::net::{TcpListener, TcpStream};
use std::time::{Duration, Instant};
use std::{io, thread};

use dungeon_app::playground::{self, HTML, MAX_QUESTION_BYTES, Reply, Route};

use super::connection::{Connection, Head, Rejection};
use super::workers::{Unanswered, Workers};

/// For sending the request, waiting for a worker and the work itself. Work that has begun cannot
/// be interrupted: the limits on every input are what ends it.
const TIME_LIMIT: Duration = Duration::from_secs(20);

/// How long to wait when the system has no socket to spare.
const BACK_OFF: Duration = Duration::from_millis(100);

/// Serves `page` and its routes for ever, unless it cannot begin to.
pub fn serve(listener: &TcpListener, page: String) -> io::Result<()> {
    let site = &Site { port: listener.local_addr()?.port(), page, workers: Workers::start()? };
    thread::scope(|scope| {
        for stream in listener.incoming() {
            let spawn = |it| thread::Builder::new().spawn_scoped(scope, move || site.respond(it));
            if stream.and_then(spawn).is_err() {
                thread::sleep(BACK_OFF);
            }
        }
    });
    Ok(())
}

struct Site {
    port: u16,
    page: String,
    workers: Workers,
}

impl Site {
    fn respond(&self, stream: TcpStream) {
        let Some(mut connection) = Connection::open(stream, TIME_LIMIT) else { return };
        let head = connection.read_head();
        let reply = head.as_ref().map_err(Clone::clone);
        let (status, Reply { media_type, body }) =
            match reply.and_then(|head| self.reply(head, &mut connection)) {
                Ok(reply) => (200, reply),
                Err((status, why)) => (
                    status,
                    Reply {
                        media_type: "text/plain; charset=utf-8",
                        body: format!("error: {why}").into(),
                    },
                ),
            };
        let (method, path) = head.map(|head| (head.method, head.path)).unwrap_or_default();
        let length = body.len().to_string();
        let mut headers = vec![
            ("content-type", media_type),
            ("content-length", &length),
            ("cache-control", "no-store"),
            ("x-content-type-options", "nosniff"),
            ("x-frame-options", "DENY"),
        ];
        if status == 405 {
            headers.push(("allow", if path == "/" { "GET,HEAD" } else { "POST" }));
        }
        // If this fails the client has gone, and there is nobody to tell.
        let _ = connection.respond(status, &headers, if method == "HEAD" { &[] } else { &body });
    }

    fn reply(&self, head: &Head, connection: &mut Connection) -> Result<Reply, Rejection> {
        let host = match head.all("host")[..] {
            [host] if !host.is_empty() => host,
            _ => return Err((400, "send one Host".into())),
        };
        if !is_ours(host, &head.all("origin"), self.port) {
            let why = format!("the playground answers only at http://127.0.0.1:{}/", self.port);
            return Err((403, why));
        }
        let route = head.path.strip_prefix("/api/").and_then(playground::route);
        match (head.method.as_str(), head.path.as_str(), route) {
            ("GET" | "HEAD", "/", _) => {
                Ok(Reply { media_type: HTML, body: self.page.clone().into() })
            }
            ("POST", _, Some(route)) => self.ask(route, head, connection),
            (method, "/", _) | (method, _, Some(_)) => {
                Err((405, format!("{method} is not allowed here")))
            }
            _ => Err((404, "there is nothing here".into())),
        }
    }

    fn ask(&self, route: Route, head: &Head, from: &mut Connection) -> Result<Reply, Rejection> {
        // Another site's form can post any other type without asking first.
        if !head.all("content-type").first().is_some_and(|value| is_json(value)) {
            return Err((415, "send application/json".into()));
        }
        let question = from.read_body(head, MAX_QUESTION_BYTES)?;
        let is_wanted = || Instant::now() < from.deadline() && !from.is_gone();
        match self.workers.run(is_wanted, move || route(&question)) {
            Ok(Ok(reply)) => Ok(reply),
            Ok(Err(error)) => Err((if error.is_data() { 422 } else { 400 }, error.to_string())),
            Err(Unanswered::GivenUp) => {
                Err((503, format!("no answer within {TIME_LIMIT:?}; try a smaller input")))
            }
            Err(Unanswered::Panicked) => Err((
                500,
                "this is a bug in dungeon; the terminal that runs it has the details".into(),
            )),
        }
    }
}

/// Whether the playground's own page could have made the request.
fn is_ours(host: &str, origins: &[&str], port: u16) -> bool {
    let (name, named_port) = host.rsplit_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
        && named_port == port.to_string()
        && origins.iter().all(|origin| origin.strip_prefix("http://") == Some(host))
}

fn is_json(content_type: &str) -> bool {
    let media_type = content_type.split(';').next().unwrap_or_default();
    media_type.trim().eq_ignore_ascii_case("application/json")
}
