//! Telling where one grid ends and the next begins, so that a missing row spoils only its own grid.
//!
//! Rows with nothing but rulers between them form a *run*. A short run joins the next if that does not
//! overfill the grid, which allows empty lines between bands. A long run must be whole grids.

use std::ops::Range;

use super::Block;
use super::grid::{GridSyntax, LineKind, lines};
use super::variant::Variant;
use crate::formats::cells::{Spec, Text, is_region_map};
use crate::formats::error::Cause;

/// A longer run is cut into grids without waiting for its end, which keeps memory bounded.
const LONGEST_RUN: usize = 1024;
/// The most rows of empty fields that may stand between two grids of a spreadsheet.
const WIDEST_GAP: usize = 3;

struct Row {
    line: Range<usize>,
    /// It has only empty fields, so it may as well be a gap.
    is_void: bool,
    is_header: bool,
}

#[derive(Default)]
struct Run {
    title: Option<Range<usize>>,
    /// The most empty lines in a row before it, and the fewest between the runs that were joined to it.
    gap: usize,
    inner_gap: Option<usize>,
    rows: Vec<Row>,
    /// A line of regions that follows it.
    regions_end: Option<usize>,
}

impl Run {
    fn start(&self) -> Option<usize> {
        self.title.as_ref().or(self.rows.first().map(|row| &row.line)).map(|line| line.start)
    }

    /// A wider gap than those within the grid so far ends it.
    fn can_take(&self, next: &Self, size: usize) -> bool {
        let is_near = next.title.is_none() && self.inner_gap.is_none_or(|inner| next.gap <= inner);
        is_near && self.regions_end.is_none() && self.rows.len() + next.rows.len() <= size
    }
}

pub(super) fn blocks(
    syntax: &GridSyntax,
    spec: &Spec,
    text: &[u8],
    line_end: u8,
    is_all: bool,
) -> Result<(Vec<Block>, usize), Cause> {
    let whole_lines = if is_all { text.len() } else { memchr::memrchr(line_end, text).unwrap_or(0) };
    let (runs, next) = runs(syntax, spec, &text[..whole_lines], line_end)?;
    let mut grids: Vec<Run> = Vec::new();
    for run in runs {
        match grids.last_mut() {
            Some(last) if last.can_take(&run, syntax.size) => {
                (last.inner_gap, last.regions_end) = (last.inner_gap.or(Some(run.gap)), run.regions_end);
                last.rows.extend(run.rows);
            }
            _ => grids.push(run),
        }
    }

    let is_cut = grids.last().is_some_and(|run| run.rows.len() >= LONGEST_RUN);
    let mut used = text.len();
    if !is_all && !is_cut {
        // The last grid may be unfinished, and it or the one before may be the regions of another.
        let is_regions = |run: &Run| match (run.rows.first(), run.rows.last()) {
            (Some(first), Some(last)) => {
                are_regions(syntax, &text[first.line.start..last.line.end], line_end)
            }
            _ => false,
        };
        let held = 2 + usize::from(grids.iter().nth_back(1).is_some_and(is_regions));
        let held = grids.split_off(grids.len().saturating_sub(held));
        used = held.first().unwrap_or(&next).start().unwrap_or(whole_lines);
    }
    let mut blocks: Vec<Block> = Vec::new();
    let mut can_take_regions = false;
    for run in &grids {
        let mut title = run.title.clone().unwrap_or_default();
        let (windows, rest) = divide(&run.rows, syntax.size);
        used = rest.map_or(used, |row| row.line.start);
        for rows in windows {
            let (Some(first), Some(last)) = (rows.first(), rows.last()) else { continue };
            let record = first.line.start..last.line.end;
            let is_whole = rows.len() == syntax.size;
            let is_regions =
                is_whole && can_take_regions && are_regions(syntax, &text[record.clone()], line_end);
            match blocks.last_mut() {
                Some(puzzle) if is_regions => puzzle.record.end = record.end,
                _ => blocks.push(Block { record, title: std::mem::take(&mut title) }),
            }
            can_take_regions = is_whole && !is_regions;
        }
        if let (Some(end), Some(puzzle)) = (run.regions_end, blocks.last_mut()) {
            (puzzle.record.end, can_take_regions) = (end, false);
        }
    }
    Ok((blocks, used))
}

/// The runs of `text`, up to one that is too long, and what is known of the run that would come next.
fn runs(syntax: &GridSyntax, spec: &Spec, text: &[u8], line_end: u8) -> Result<(Vec<Run>, Run), Cause> {
    let (mut runs, mut next, mut empty_lines, mut rulers) = (Vec::<Run>::new(), Run::default(), 0, 0);
    for line in lines(text, line_end) {
        let folded = Text::new(&text[line.clone()]);
        let is_header = || syntax.is_header(&folded, 0..folded.len());
        let kind = syntax.classify(&folded, 0..folded.len());
        empty_lines = if matches!(kind, LineKind::Empty) { empty_lines + 1 } else { 0 };
        rulers = if matches!(kind, LineKind::Ruler) { rulers + 1 } else { 0 };
        // Two rulers together are the foot of one frame and the head of the next.
        next.gap = next.gap.max(empty_lines).max(rulers / 2);
        let is_void = match (kind, runs.last_mut()) {
            (LineKind::Empty | LineKind::Ruler, _) => continue,
            (LineKind::Regions(_), Some(run)) if run.regions_end.is_none() => {
                (run.regions_end, next) = (Some(line.end), Run { gap: 1, ..Run::default() });
                continue;
            }
            (LineKind::Title | LineKind::BrokenRow, _) if is_header() => {
                next.gap = next.gap.max(1);
                continue;
            }
            (LineKind::Title, _) => {
                Variant::of_title(&String::from_utf8_lossy(&folded)).require_in(spec)?;
                next.title = Some(line);
                continue;
            }
            (LineKind::Row(cells), _) => cells.iter().all(Range::is_empty),
            (LineKind::BrokenRow | LineKind::Regions(_), _) => false,
        };
        if runs.is_empty() || next.gap > 0 || next.title.is_some() {
            runs.push(std::mem::take(&mut next));
        }
        let Some(run) = runs.last_mut() else { continue };
        run.rows.push(Row {
            line,
            is_void,
            is_header: run.rows.first().is_none_or(|first| first.is_header) && is_header(),
        });
        if run.rows.len() == LONGEST_RUN {
            break;
        }
    }
    Ok((runs, next))
}

/// The grids that `rows` make, or all of them as one if that is unclear. Of a run that was cut short,
/// also the row at which to go on.
fn divide(rows: &[Row], size: usize) -> (Vec<&[Row]>, Option<&Row>) {
    let is_cut = rows.len() >= LONGEST_RUN;
    if rows.len().is_multiple_of(size + 1)
        && !is_cut
        && rows.iter().step_by(size + 1).all(|row| row.is_header)
    {
        return (rows.chunks(size + 1).map(|grid| &grid[1..]).collect(), None);
    }
    let is_void = |rows: &[Row]| rows.iter().all(|row| row.is_void);
    if rows.len() != size && is_void(rows) && !is_cut {
        return (Vec::new(), None);
    }
    // Spreadsheets leave empty rows above, between and below grids. Those between are evenly spaced.
    let end = rows.iter().rposition(|row| !row.is_void).map_or(size, |last| last + 1);
    let tile = |(margin, gap): (usize, usize)| {
        let starts: Vec<_> = (margin..end).step_by(size + gap).collect();
        let fits = |&start: &usize| start + size <= rows.len() || is_cut;
        let has_gap = |&start: &usize| {
            is_void(rows.get(start + size..rows.len().min(start + size + gap)).unwrap_or_default())
        };
        (!starts.is_empty() && starts.iter().all(fits) && starts.iter().all(has_gap)).then_some(starts)
    };
    let margins = 0..=rows.iter().take_while(|row| row.is_void).count();
    let mut tilings: Vec<_> = (0..=WIDEST_GAP)
        .rev()
        .flat_map(|gap| margins.clone().map(move |margin| (margin, gap)))
        .filter_map(tile)
        .collect();
    let is_exact = |starts: &&Vec<usize>| starts[0] == 0 && starts[starts.len() - 1] + size == rows.len();
    let windows = |starts: &[usize]| starts.iter().map(|&start| &rows[start..start + size]).collect();
    if is_cut && let Some(starts) = tilings.first().filter(|starts| starts.len() > 2) {
        // An even number, which keeps puzzles with their regions.
        let whole = (starts.len() - 1) / 2 * 2;
        return (windows(&starts[..whole]), rows.get(starts[whole]));
    } else if is_cut {
        return (vec![&rows[..rows.len() - 1]], rows.last());
    }
    tilings.sort();
    tilings.dedup();
    match (tilings.iter().find(is_exact), &tilings[..]) {
        (Some(starts), _) | (None, [starts]) => (windows(starts), None),
        // No grid fits evenly, so one is damaged. Those that the empty rows set apart are still whole.
        (None, []) if rows.split(|row| row.is_void).any(|rows| rows.len() == size) => {
            (rows.split(|row| row.is_void).collect(), None)
        }
        _ => (vec![rows], None),
    }
}

fn are_regions(syntax: &GridSyntax, rows: &[u8], line_end: u8) -> bool {
    let text = Text::new(rows);
    let cells =
        |line| if let LineKind::Row(cells) = syntax.classify(&text, line) { cells } else { Vec::new() };
    is_region_map(&text, &lines(&text, line_end).flat_map(cells).collect::<Vec<_>>(), syntax.size)
}
