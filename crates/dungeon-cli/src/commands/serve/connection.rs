//! One request and its response over a socket, within a deadline. A connection is never used twice.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

const MAX_HEAD_BYTES: usize = 8 << 10;
const MAX_HEADERS: usize = 100;

/// The status that says why a request gets no reply, and the same in words.
pub type Rejection = (u16, String);

/// A request, up to its body.
pub struct Head {
    pub method: String,
    /// Without the query.
    pub path: String,
    headers: Vec<(String, String)>,
}

impl Head {
    /// Each value of a header.
    pub fn all(&self, name: &str) -> Vec<&str> {
        let named = self.headers.iter().filter(|header| header.0.eq_ignore_ascii_case(name));
        named.map(|header| header.1.as_str()).collect()
    }
}

/// A socket whose every read ends by one deadline, however slowly the bytes come.
struct DeadlineStream {
    stream: TcpStream,
    deadline: Instant,
}

impl Read for DeadlineStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(ErrorKind::TimedOut.into());
        }
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

pub struct Connection {
    reader: BufReader<DeadlineStream>,
    limit: Duration,
}

impl Connection {
    /// Waits up to `limit` for a request to begin, and then gives it as long again. A browser opens
    /// spare connections, and would take an error on one for its next reply, so silence gets none.
    pub fn open(stream: TcpStream, limit: Duration) -> Option<Self> {
        stream.set_write_timeout(Some(limit)).and_then(|()| stream.set_nodelay(true)).ok()?;
        let mut reader =
            BufReader::new(DeadlineStream { stream, deadline: Instant::now() + limit });
        reader.fill_buf().ok().filter(|bytes| !bytes.is_empty())?;
        reader.get_mut().deadline = Instant::now() + limit;
        Some(Self { reader, limit })
    }

    pub fn read_head(&mut self) -> Result<Head, Rejection> {
        let mut bytes = Vec::new();
        loop {
            let room = (MAX_HEAD_BYTES - bytes.len()) as u64;
            let read = self.reader.by_ref().take(room).read_until(b'\n', &mut bytes);
            let read = read.map_err(reject_unread)?;
            let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
            let mut request = httparse::Request::new(&mut headers);
            if request.parse(&bytes).map_err(|error| (400, error.to_string()))?.is_complete() {
                let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
                let path = request.path.and_then(|target| target.split('?').next());
                return Ok(Head {
                    method: request.method.unwrap_or_default().into(),
                    path: path.unwrap_or_default().into(),
                    headers: Vec::from_iter(
                        request.headers.iter().map(|it| (it.name.into(), text(it.value))),
                    ),
                });
            } else if bytes.len() == MAX_HEAD_BYTES {
                return Err((431, format!("headers may hold {} KiB", MAX_HEAD_BYTES >> 10)));
            } else if read == 0 {
                return Err(reject_unread(ErrorKind::UnexpectedEof.into()));
            }
        }
    }

    pub fn read_body(&mut self, head: &Head, max_bytes: usize) -> Result<Vec<u8>, Rejection> {
        let length = match head.all("content-length")[..] {
            [length] if head.all("transfer-encoding").is_empty() => length.parse::<usize>().ok(),
            _ => None,
        };
        let length = length.ok_or((411, "send one Content-Length".to_owned()))?;
        if length > max_bytes {
            return Err((413, format!("a request may hold {} MiB", max_bytes >> 20)));
        }
        let mut body = vec![0; length];
        self.reader.read_exact(&mut body).map_err(reject_unread)?;
        Ok(body)
    }

    pub fn deadline(&self) -> Instant {
        self.reader.get_ref().deadline
    }

    /// Whether the client has hung up. It waits a moment to see.
    pub fn is_gone(&self) -> bool {
        let stream = &self.reader.get_ref().stream;
        let moment = Some(Duration::from_millis(1));
        match stream.set_read_timeout(moment).and_then(|()| stream.peek(&mut [0])) {
            Ok(count) => count == 0,
            Err(error) => !is_time_out(&error) && error.kind() != ErrorKind::Interrupted,
        }
    }

    pub fn respond(mut self, status: u16, headers: &[(&str, &str)], body: &[u8]) -> io::Result<()> {
        let lines = String::from_iter(headers.iter().map(|(name, it)| format!("{name}: {it}\r\n")));
        let head = format!("HTTP/1.1 {status} \r\nconnection: close\r\n{lines}\r\n");
        let DeadlineStream { stream, deadline } = self.reader.get_mut();
        stream.write_all(head.as_bytes())?;
        stream.write_all(body)?;
        stream.shutdown(Shutdown::Write)?;
        // Closing over unread bytes would reset the connection, and the response might be lost.
        *deadline = Instant::now() + self.limit;
        io::copy(&mut self.reader, &mut io::sink()).map(drop)
    }
}

fn is_time_out(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock)
}

fn reject_unread(error: io::Error) -> Rejection {
    match is_time_out(&error) {
        true => (408, "the request was not sent in time".into()),
        false => (400, "the request was cut short".into()),
    }
}

#[cfg(test)]
mod tests {
    use std::net::{Ipv4Addr, TcpListener};
    use std::thread;

    use super::*;

    const SHORT: Duration = Duration::from_millis(200);
    const LONG: Duration = Duration::from_secs(60);

    /// A client that has sent these bytes, and the server's end.
    fn connect(sent: &[u8], limit: Duration) -> (TcpStream, Option<Connection>) {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let mut client = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        client.write_all(sent).unwrap();
        (client, Connection::open(listener.accept().unwrap().0, limit))
    }

    #[test]
    fn a_half_sent_header_times_out_even_while_it_trickles_in() {
        let (mut client, connection) = connect(b"GET / HTTP/1.1\r\nHost: ", LONG);
        let mut connection = connection.unwrap();
        connection.reader.get_mut().deadline = Instant::now() + SHORT;
        thread::spawn(move || {
            while client.write_all(b"a").is_ok() {
                thread::sleep(SHORT / 10);
            }
        });
        assert_eq!(connection.read_head().err().unwrap().0, 408);
    }

    #[test]
    fn a_silent_connection_is_closed_without_a_word() {
        let (client, connection) = connect(b"", SHORT);
        assert!(connection.is_none());
        assert_eq!(io::read_to_string(client).unwrap(), "");
    }

    #[test]
    fn a_client_that_hangs_up_is_noticed() {
        let (client, connection) = connect(b"GET / HTTP/1.1\r\n\r\n", LONG);
        let mut connection = connection.unwrap();
        assert_eq!(connection.read_head().unwrap().path, "/");
        assert!(!connection.is_gone());
        drop(client);
        assert!((0..60_000).any(|_| connection.is_gone()));
    }
}
