//! Undoing gzip and UTF-16, which are told by an input's first bytes.

use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

type Stream = Box<dyn Read + Send>;

const GZIP: [u8; 2] = [0x1f, 0x8b];

/// The text of `stream`, in UTF-8 if it was UTF-16 and otherwise as it was.
pub(super) fn text_of(stream: Stream) -> io::Result<Stream> {
    let (head, stream) = peek(stream)?;
    Ok(match utf16(&head) {
        None => stream,
        encoding => Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).build(stream)),
    })
}

/// The bytes of `stream`, unpacked if they were gzipped.
pub(super) fn unpack(stream: Stream) -> io::Result<Stream> {
    let (head, stream) = peek(stream)?;
    Ok(if head == GZIP { Box::new(Gzip(MultiGzDecoder::new(stream))) } else { stream })
}

/// Whether an input that starts with these two bytes is its own text.
pub(super) fn is_plain(head: &[u8]) -> bool {
    head != GZIP && utf16(head).is_none()
}

fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [0xff, 0xfe] | [b'\t'..=b'~', 0] => Some(UTF_16LE),
        [0xfe, 0xff] | [0, b'\t'..=b'~'] => Some(UTF_16BE),
        _ => None,
    }
}

/// The first two bytes, and a stream that still has them.
fn peek(mut stream: Stream) -> io::Result<(Vec<u8>, Stream)> {
    let mut head = Vec::new();
    stream.by_ref().take(2).read_to_end(&mut head)?;
    // A terminal reports its end only once.
    let rest = stream.take(if head.len() < 2 { 0 } else { u64::MAX });
    Ok((head.clone(), Box::new(Cursor::new(head).chain(rest))))
}

/// Says in its errors that they are about gzip, which the decoder's own do not.
struct Gzip(MultiGzDecoder<Stream>);

impl Read for Gzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let explain =
            |error: io::Error| io::Error::new(error.kind(), format!("cannot unpack the gzip data: {error}"));
        self.0.read(buffer).map_err(explain)
    }
}
