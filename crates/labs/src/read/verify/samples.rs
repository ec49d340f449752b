//! Checks a breath test. A gas is worked out from all of its samples, so a doubt about one is a doubt about it.

use super::{Check, Standing, Verifier, require, standing};
use crate::{
    catalogue::MarkerKind,
    lexicon::Tag,
    read::{
        doubt::Doubt,
        ledger::Fate,
        proposal::{Basis, Series},
        row::{Gas, Sample},
        samples::Test,
        token::{Kind, Token},
    },
    value::Value,
};

/// In ppm. No analyzer reads higher.
const HIGHEST_GAS: f64 = 1000.0;

impl Verifier<'_> {
    pub(in crate::read) fn samples(&self, series: &[Series], chosen: &Test, is_sugar_disputed: bool) -> [Standing; 3] {
        let tables: Vec<&Series> = chosen.tables.iter().map(|&table| &series[table]).collect();
        let whole = self.test(&tables, chosen);
        let sugar = |gas: Gas| require(gas != Gas::Hydrogen || !is_sugar_disputed, Doubt::Sugar);
        Gas::ALL.map(|gas| standing(whole.and(self.gas(gas, &tables, &chosen.samples)).and(sugar(gas))))
    }

    fn test(&self, tables: &[&Series], chosen: &Test) -> Check {
        let page = self.page;
        require(!chosen.has_rivals, Doubt::OtherTest)?;
        require(!self.survey.is_amended, Doubt::Amended)?;
        require(tables.iter().all(|table| table.basis == Basis::Layout), Doubt::Pairing)?;
        let lines = || tables.iter().flat_map(|table| table.lines.clone());
        let is_left_over = |at: usize| {
            let token = &page.tokens[at];
            let matters =
                token.is_datum() || token.kind == Kind::Star || token.kind == Kind::Code && token.width() <= 2;
            matters && self.ledger.fate(at) == Fate::Unread
        };
        let read = lines().filter(|&line| self.ledger.lines[line] == Fate::Read);
        require(!read.flat_map(|line| page.lines[line].span()).any(is_left_over), Doubt::Leftover)?;
        let is_stray = |line: usize| {
            let mut tests = page.names_on(line).iter().filter_map(|name| page.definition(name));
            self.ledger.lines[line] == Fate::Unread && tests.all(|test| test.kind == MarkerKind::Gas)
        };
        // A sample that lacks one gas may have the others under the wrong headings.
        let gases = |sample: &Sample| sample.gases.each_ref().map(Option::is_some);
        let mut valid = chosen.samples.iter().filter(|sample| !sample.is_invalid).map(gases);
        let is_even = valid.next().is_none_or(|first| valid.all(|other| other == first));
        require(is_even && !(0..page.lines.len()).any(is_stray), Doubt::Neighbor)?;
        let above = tables.iter().flat_map(|table| table.lines.start.saturating_sub(2)..table.lines.start);
        let says_change =
            above.flat_map(|line| page.on(line)).any(|token| token.has(Tag::Rise) || token.has(Tag::Baseline));
        let mut first = chosen.samples[0].gases.iter().flatten();
        require(!says_change || first.any(|reading| reading.value.read != Value::Number(0.0)), Doubt::Changes)?;
        require(!lines().flat_map(|line| page.on(line)).filter_map(Token::unit).any(|unit| unit.is("ppb")), Doubt::Unit)
    }

    fn gas(&self, gas: Gas, tables: &[&Series], samples: &[Sample]) -> Check {
        let points = tables.iter().flat_map(|table| &table.points).filter(|point| point.gas == gas);
        let values = points.map(|point| point.value);
        require(values.clone().all(|at| !self.page.tokens[at].has_two_readings), Doubt::TwoReadings)?;
        // A sign in a cell of its own may be all that is left of another reading.
        require(values.clone().all(|at| !self.page.lower(at).contains('\t')), Doubt::Pairing)?;
        let level = |sample: &Sample| sample.gases[gas as usize].as_ref()?.value.read.magnitude();
        require(samples.iter().filter_map(level).all(|level| level <= HIGHEST_GAS), Doubt::Implausible)?;
        require(gas != Gas::Hydrogen || samples[0].minutes == 0, Doubt::Neighbor)
    }
}
