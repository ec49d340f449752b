//! A column that we do not know may still say who wants mail, in any words. The operator is asked what it means.

use super::{cells::SHOWN_CHARS, columns};
use serde::Serialize;
use utoipa::ToSchema;

/// Further ones are lumped together.
const MAX_VALUES: usize = 8;
const EMPTY: &str = "(empty)";
const DATE: &str = "(a date)";
const OTHERS: &str = "(anything else)";

#[derive(Serialize, ToSchema)]
#[schema(as = ColumnQuestion)]
pub(super) struct Question {
    pub column: usize,
    pub heading: String,
    values: Vec<CellValue>,
    /// An import waits until every question is answered.
    pub is_answered: bool,
}

#[derive(Serialize, ToSchema)]
struct CellValue {
    text: String,
    rows: usize,
    #[serde(skip)]
    is_left_out: bool,
}

impl Question {
    pub(super) fn new(column: usize, heading: String) -> Self {
        Self { column, heading, values: Vec::new(), is_answered: false }
    }

    fn place_of(&self, cell: &str) -> Result<usize, String> {
        let text: String = match cell {
            "" => EMPTY.into(),
            _ if columns::is_a_date(cell) && !columns::is_an_answer(cell) => DATE.into(),
            _ => cell.chars().take(SHOWN_CHARS).collect(),
        };
        let place = self.values.iter().position(|value| value.text.eq_ignore_ascii_case(&text));
        place.or((self.values.len() > MAX_VALUES).then_some(MAX_VALUES)).ok_or(text)
    }

    pub(super) fn count(&mut self, cell: &str) {
        match self.place_of(cell) {
            Ok(place) => self.values[place].rows += 1,
            Err(text) => {
                let text = if self.values.len() == MAX_VALUES { OTHERS.into() } else { text };
                self.values.push(CellValue { text, rows: 1, is_left_out: false });
            }
        }
    }

    /// Names, places and counts are not.
    pub(super) fn is_worth_asking(&self) -> bool {
        let filled: Vec<_> = self.values.iter().filter(|value| value.text != EMPTY).collect();
        let rows = |holds: fn(&str) -> bool| {
            filled.iter().filter(|value| holds(&value.text)).map(|value| value.rows).sum::<usize>()
        };
        let is_a_count = rows(|text| text.parse::<f64>().is_ok_and(|number| number > 1.0)) > 0;
        let has_answers = !is_a_count && rows(columns::is_an_answer) * 2 >= rows(|_| true).max(1);
        let marks_some = self.values.len() == 2 && matches!(filled[..], [mark] if mark.rows > 1 || mark.text == DATE);
        has_answers || marks_some || (!filled.is_empty() && !is_a_count && columns::hints_at_consent(&self.heading))
    }

    /// `answers` is a list such as `2:0,2:3,5:`, of columns and the places of the values to leave out, if any.
    pub(super) fn answer(&mut self, answers: &str) {
        for (_, place) in answers
            .split(',')
            .filter_map(|answer| answer.split_once(':'))
            .filter(|(column, _)| column.parse() == Ok(self.column))
        {
            let value = place.parse().ok().and_then(|place: usize| self.values.get_mut(place));
            self.is_answered |= place.is_empty() || value.is_some();
            value.into_iter().for_each(|value| value.is_left_out = true);
        }
    }

    pub(super) fn leaves_out(&self, cell: &str) -> bool {
        self.place_of(cell).is_ok_and(|place| self.values[place].is_left_out)
    }
}
