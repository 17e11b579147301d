//! Any bytes as a checkpoint and as shard results: as they are, and as fields under a true checksum.

use std::time::Duration;

use quadrille::Shard;
use quadrille::cover::{Checkpoint, Document, Memo, Method, Problem, ShardResult, Solver};
use sha2::{Digest, Sha256};

const OPTIONS: &str =
    "a x:1\n b x:1\n a b x:2\n c x:1 y\n c y\n a c\n b\n c x\n a y:1\n b y:1\n c x:2\n a\n x:1";

fn seal(parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    let checksum: String = Sha256::digest(&body).iter().map(|byte| format!("{byte:02x}")).collect();
    [&body[..], br#","checksum":""#, checksum.as_bytes(), b"\"}\n"].concat()
}

fn written(checkpoint: &Checkpoint<'_>) -> Vec<u8> {
    let mut bytes = Vec::new();
    checkpoint.write(&mut bytes).unwrap();
    bytes
}

/// `line` up to the end of `text`.
fn through<'a>(line: &'a [u8], text: &str) -> &'a [u8] {
    &line[..line.windows(text.len()).position(|window| window == text.as_bytes()).unwrap() + text.len()]
}

/// A well-formed list of subproblems, whose numbers are `bytes`.
fn as_subproblems(bytes: &[u8]) -> String {
    let path = |bytes: &[u8]| {
        let numbers = Vec::from_iter(bytes.iter().map(|&byte| i32::from(byte % 20) - 5));
        let (depth, turn) = (bytes[0] / 40, numbers[0]);
        format!(r#"{{"path":{:?},"subproblems":[[{depth},{turn}],[{depth},null]]}}"#, &numbers[1..])
    };
    format!("[{}]", Vec::from_iter(bytes.chunks(6).take(8).map(path)).join(","))
}

fn check_checkpoint(line: &[u8], problem: &Problem, shard: Option<Shard>) {
    let checkpoint = match Checkpoint::read(line, problem, shard) {
        Ok(checkpoint) => checkpoint,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    let mut again = Checkpoint::read(&written(&checkpoint)[..], problem, shard).unwrap();
    let links = Solver::new().method(Method::Links).memo(Memo::Off).resume(&mut again, Duration::MAX, |_| {});
    let bits = Solver::new().method(Method::Bits).resume(&mut checkpoint.clone(), Duration::MAX, |_| {});
    assert!(links.is_exact() && links == bits);
}

fn check_results(lines: &[u8]) {
    let results = match ShardResult::read(lines) {
        Ok(results) => results,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    let mut again = Vec::new();
    results.iter().for_each(|result| result.write(&mut again).unwrap());
    assert_eq!(ShardResult::read(&again[..]).unwrap(), results);
    if ShardResult::merge(&results).is_ok() {
        assert_eq!(results.len(), results[0].shard().total() as usize);
        assert!(results.iter().all(|result| result.count().is_exact()));
    }
}

pub(crate) fn check(bytes: &[u8]) {
    let items = ["a b c | x y", "2|a 0:2|b 1:3|c | x y"][bytes.len() % 2];
    let document: Document = format!("{items}\n{OPTIONS}").parse().unwrap();
    let (problem, shard) =
        (document.problem(), Shard::new(1, 2).ok().filter(|_| bytes.len().is_multiple_of(3)));
    let fresh = written(&Checkpoint::new(problem, shard));

    check_checkpoint(bytes, problem, shard);
    for text in [r#""version":1,"#, r#""count":"#, r#""unfinished":"#] {
        check_checkpoint(&seal(&[through(&fresh, text), bytes]), problem, shard);
    }
    let subproblems = as_subproblems(bytes);
    check_checkpoint(&seal(&[through(&fresh, r#""unfinished":"#), subproblems.as_bytes()]), problem, shard);

    check_results(bytes);
    let start = br#"{"format":"quadrille-shard","version":1,"problem":"p","split":"s","shard":"#;
    check_results(&Vec::from_iter(bytes.split(|&byte| byte == b'\n').flat_map(|line| seal(&[start, line]))));
}
