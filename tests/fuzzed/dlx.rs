//! Any bytes as an exact-cover problem. Their length picks the dialect, and a small problem is counted.

use quadrille::cover::{Dialect, Document, Memo, Method, Solver};

pub(crate) fn check(bytes: &[u8]) {
    use Dialect::{Aaw, Auto, DlxCpp, Knuth, Matrix, Miniexact, Numeric};
    let dialects = [Knuth, Aaw, Miniexact, Numeric, Matrix, DlxCpp];
    let document =
        match Document::read("input", bytes, dialects.get(bytes.len() % 13).copied().unwrap_or(Auto)) {
            Ok(document) => document,
            Err(error) => return assert!(!error.to_string().contains(char::is_control)),
        };
    assert!(document.warnings().take(20).all(|warning| !warning.to_string().contains(char::is_control)));
    let problem = document.problem();
    assert_eq!(Document::read("input", bytes, document.dialect()).unwrap().problem(), problem);
    if problem.option_count() > 16 || problem.item_count() > 1000 {
        return;
    }
    let count = Solver::new().method(Method::Bits).memo(Memo::On).cross_check().count(problem).unwrap();
    assert_eq!(Solver::new().count(problem), count);
    let first = Solver::new().solutions(problem).next();
    assert_eq!(first.is_some(), count.at_least() > 0);
    assert!(
        first
            .into_iter()
            .flatten()
            .all(|option| !document.text_of(option).unwrap().contains(char::is_control))
    );
}
