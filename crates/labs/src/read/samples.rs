//! Settles which breath tables make up the test, and turns their points into samples.

use super::{
    breath::level_at,
    date::Date,
    page::Page,
    proposal::{Basis, Point, Series},
    row::{GasReading, Printed, Sample},
    token::Kind,
};
use crate::lexicon::{Label, Tag};

/// How many lines above a table may say which test it is.
const TITLE_LINES: usize = 2;

/// The tables of one test: a long one that a page break cut, or one for each gas.
pub(super) struct Test {
    pub(super) tables: Vec<usize>,
    pub(super) samples: Vec<Sample>,
    /// Other readings of the same gases are printed too.
    pub(super) has_rivals: bool,
}

impl Test {
    fn holds(&self, point: &Point) -> bool {
        self.samples
            .binary_search_by_key(&(point.minutes as u32), |sample| sample.minutes)
            .is_ok_and(|at| self.samples[at].gases[point.gas as usize].is_some())
    }

    fn add(&mut self, point: &Point, page: &Page) {
        let minutes = point.minutes as u32;
        let at = Sample::place_in(&mut self.samples, minutes);
        let (sample, token) = (&mut self.samples[at], &page.tokens[point.value]);
        sample.is_invalid |= point.is_invalid;
        let Some(level) = level_at(point.value, page) else { return };
        let reading = &mut sample.gases[point.gas as usize];
        self.has_rivals |= reading.as_ref().is_some_and(|known| known.value.read != level);
        if reading.as_ref().is_none_or(|known| known.value.read.magnitude() < level.magnitude() && minutes > 0) {
            *reading = Some(GasReading {
                value: Printed::new(level, page.text(point.value..point.value + 1)),
                place: (token.line, token.cell.into()),
            });
        }
    }

    fn highest(&self) -> f64 {
        self.samples
            .iter()
            .flat_map(|sample| sample.gases.iter().flatten())
            .filter_map(|reading| reading.value.read.magnitude())
            .fold(0.0, f64::max)
    }
}

/// Of several tests, the one that is not called earlier or an example; then the newest; then the highest.
pub(super) fn choose(series: &[Series], page: &Page) -> Option<Test> {
    let mut tests: Vec<Test> = Vec::new();
    for (index, table) in series.iter().enumerate() {
        let repeats = |test: &Test| {
            table.points.iter().all(|point| {
                test.samples.iter().any(|sample| {
                    sample.minutes == point.minutes as u32
                        && sample.gases[point.gas as usize].as_ref().map(|reading| reading.value.read)
                            == level_at(point.value, page)
                })
            })
        };
        if tests.last().is_none_or(|test| table.points.iter().any(|point| test.holds(point)) && !repeats(test)) {
            tests.push(Test { tables: Vec::new(), samples: Vec::new(), has_rivals: false });
        }
        let test = tests.last_mut()?;
        test.tables.push(index);
        table.points.iter().for_each(|point| test.add(point, page));
    }
    let title = |test: &Test| {
        let first = series[test.tables[0]].lines.start;
        (first.saturating_sub(TITLE_LINES)..first).flat_map(|line| page.on(line))
    };
    let is_elsewhere = |test: &Test| {
        let first = series[test.tables[0]].lines.start;
        (first.saturating_sub(TITLE_LINES)..first).map(|line| page.on(line)).any(|line| {
            let is_of_results =
                line.iter().any(|token| token.label() == Some(Label::Value) || token.verdict().is_some());
            // "In the past 4 weeks" is about the preparation.
            let is_period =
                line.iter().any(|token| token.kind == Kind::Code) && line.iter().all(|token| token.date().is_none());
            line.iter().any(|token| {
                token.label() == Some(Label::Previous) && !is_period
                    || token.has(Tag::Others)
                    || token.has(Tag::Example) && is_of_results
            })
        })
    };
    let dates: Option<Vec<Date>> = tests.iter().map(|test| title(test).find_map(|token| token.date())).collect();
    let is_latest = dates.and_then(|dates| Date::latest(&dates)).unwrap_or_default();
    let rank = |at: usize| {
        (
            !is_elsewhere(&tests[at]),
            is_latest.get(at).copied().unwrap_or(true),
            series[tests[at].tables[0]].basis == Basis::Layout,
            tests[at].highest(),
        )
    };
    let best = (0..tests.len()).max_by(|&a, &b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal))?;
    let has_rivals = tests.len() > 1 || tests[best].has_rivals || is_elsewhere(&tests[best]);
    Some(Test { has_rivals, ..tests.swap_remove(best) })
}
