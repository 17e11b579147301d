//! The options that the `cover` commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use quadrille::cover::{Dialect, Memo, Method, Solver};

use crate::args::{WriteArgs, parse_positive, parse_seconds};

#[derive(Args)]
pub(super) struct CoverArgs {
    /// The problem, or `-` for standard input
    #[arg(default_value = "-")]
    pub(super) file: PathBuf,
    /// The dialect of the problem
    #[arg(long, value_enum, value_name = "FORMAT", default_value = "auto", help_heading = "Input")]
    pub(super) input_format: DialectName,
    /// How to hold the matrix; multiplicities always run on links
    #[arg(long, value_enum, default_value = "auto", help_heading = "Search")]
    method: MethodName,
    /// Search on N threads; the output is the same for any N [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_positive::<NonZeroUsize>, help_heading = "Search")]
    threads: Option<NonZeroUsize>,
    /// Stop searching after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, help_heading = "Search")]
    timeout: Option<Duration>,
    #[command(flatten)]
    pub(super) memo: MemoArgs,
    /// How to print results
    #[arg(long, value_enum, default_value = "line", help_heading = "Output")]
    pub(super) format: FormatName,
    #[command(flatten)]
    pub(super) write: WriteArgs,
    /// Print the problem's size, the work done and the time on standard error
    #[arg(long, help_heading = "Output")]
    pub(super) stats: bool,
}

impl CoverArgs {
    pub(super) fn solver(&self) -> Solver {
        let solver = Solver::new().method(self.method.into()).memo(self.memo.memo()).memory(self.memo.memory);
        self.timeout.into_iter().fold(solver.threads(or_all_cores(self.threads)), Solver::timeout)
    }
}

pub(crate) fn or_all_cores(threads: Option<NonZeroUsize>) -> NonZeroUsize {
    threads.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(crate) struct MemoArgs {
    /// Whether a count remembers its subproblems
    #[arg(long, value_enum, default_value = "auto")]
    memo: MemoName,
    /// The most that the memo may take, such as 512M or 8G; less only slows a count
    #[arg(long, value_name = "SIZE", value_parser = parse_size, default_value = "1G")]
    pub(crate) memory: usize,
}

impl MemoArgs {
    pub(crate) fn memo(&self) -> Memo {
        match self.memo {
            MemoName::Auto => Memo::Auto,
            MemoName::On => Memo::On,
            MemoName::Off => Memo::Off,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum MemoName {
    /// Where it pays
    Auto,
    /// At every choice
    On,
    /// Never
    Off,
}

#[derive(Clone, Copy, ValueEnum)]
enum MethodName {
    /// Links while the problem is large and sparse, and bits once it is small
    Auto,
    /// Dancing links
    Links,
    /// Bit sets
    Bits,
}

impl From<MethodName> for Method {
    fn from(name: MethodName) -> Self {
        match name {
            MethodName::Auto => Self::Auto,
            MethodName::Links => Self::Links,
            MethodName::Bits => Self::Bits,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum DialectName {
    /// Whichever fits
    Auto,
    /// Knuth's DLX: `2|a b | x`, then an option on each line
    #[value(alias = "dlx")]
    Knuth,
    /// aaw/cover: the same with `a[2:2]`, `//` comments and `\` to continue a line
    Aaw,
    /// `< a:2 b > [ x ]`, then options that end in `;`
    Miniexact,
    /// `p xc 2 1`, then options as numbers that end in 0
    Numeric,
    /// Rows of 0 and 1
    Matrix,
    /// `COLUMNS [SECONDARY]`, then rows of 0 and 1
    DlxCpp,
}

impl From<DialectName> for Dialect {
    fn from(name: DialectName) -> Self {
        match name {
            DialectName::Auto => Self::Auto,
            DialectName::Knuth => Self::Knuth,
            DialectName::Aaw => Self::Aaw,
            DialectName::Miniexact => Self::Miniexact,
            DialectName::Numeric => Self::Numeric,
            DialectName::Matrix => Self::Matrix,
            DialectName::DlxCpp => Self::DlxCpp,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum FormatName {
    /// Plain text; a solution has a line for each option
    #[value(alias = "text")]
    Line,
    /// The same, but a solution is one line of option numbers from 1
    Numbers,
    /// One JSON object a line
    Json,
}

/// Bytes, or a number with K, M, G or T for powers of 1024.
fn parse_size(text: &str) -> Result<usize, &'static str> {
    const EXPECTED: &str = "expected a size, such as 512M or 1.5G";
    let text = text.to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(unit);
    let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == unit).ok_or(EXPECTED)?;
    let number = number.trim().parse().ok().filter(|number: &f64| *number >= 0.0).ok_or(EXPECTED)?;
    Ok((number * 1024_f64.powi(power as i32)) as usize)
}

#[cfg(test)]
mod tests {
    use super::parse_size;

    #[test]
    fn sizes_take_the_usual_units() {
        for (text, bytes) in
            [("0", 0), ("4096", 4096), ("64k", 1 << 16), ("2 MiB", 2 << 20), ("1.5GB", 3 << 29)]
        {
            assert_eq!(parse_size(text), Ok(bytes));
        }
        assert!(["", "G", "-1M", "1X", "nan"].iter().all(|text| parse_size(text).is_err()));
    }
}
