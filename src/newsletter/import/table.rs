//! Reads a sheet's rows. Only a column that we know can say that someone left.

use super::{
    Options, RowNote, SubscriberImport,
    cells::{MAX_COLUMNS, Sheet, address_in, filled, has_at, shown},
    columns::{self, Role, Wish},
    layout::Layout,
    questions::Question,
};
use crate::{
    clock::{self, Time, Zone},
    import::dates,
};
use csv::StringRecord;
use std::collections::BTreeSet;

const MAX_ROWS: usize = 200_000;

pub(super) struct Row {
    pub line: u64,
    pub email: String,
    /// `None` if the file names none.
    pub topic: Option<String>,
    pub wish: Wish,
    /// What says so, unless they are subscribed.
    pub because: String,
    pub since: Option<Time>,
}

struct Table<'a> {
    sheet: Sheet,
    layout: Layout,
    questions: Vec<Question>,
    topics: &'a BTreeSet<String>,
    wish_of_file: Wish,
}

pub(super) fn read(
    bytes: &[u8],
    options: &Options,
    topics: &BTreeSet<String>,
    zone: &Zone,
) -> Result<(Vec<Row>, SubscriberImport), String> {
    let sheet = Sheet::open(bytes)?;
    let layout = Layout::of(&sheet)?;
    let mut questions = survey(&sheet, &layout)?;
    questions.iter_mut().for_each(|question| question.answer(&options.answers));
    let mut report = SubscriberImport { notes: layout.describe(), ..Default::default() };
    let table = Table { sheet, layout, questions, topics, wish_of_file: columns::wish_of_file(&options.name) };
    let (mut rows, mut unread_dates) = (Vec::new(), Vec::new());
    for (index, (line, record)) in table.sheet.records().enumerate() {
        let mut bad = |words| report.bad_rows.push(RowNote { line, words });
        if index < table.layout.skip || record.iter().eq(&table.layout.heading) {
            if has_at(&record) {
                bad(format!("{} is above the heading, so it was not read.", shown(&filled(&record).join(", "))));
            }
            continue;
        }
        match table.row(line, &record) {
            Ok(row) => {
                let date = table
                    .layout
                    .columns(Role::Since)
                    .filter_map(|column| record.get(column))
                    .find(|cell| !cell.is_empty());
                let since = date.and_then(|date| dates::read(date, zone)).filter(|time| *time <= clock::now());
                unread_dates
                    .extend(date.filter(|_| since.is_none()).map(|date| format!("{} on line {line}", shown(date))));
                rows.push(Row { since, ..row });
            }
            Err(words) => bad(words),
        }
    }
    if let Some(first) = unread_dates.first() {
        report.notes.push(format!(
            "Some dates ({}) could mean two days, are still to come or cannot be read, such as {first}. Those rows get today's date. To keep them, write them as 2026-12-31.",
            unread_dates.len()
        ));
    }
    Ok((rows, SubscriberImport { questions: table.questions, ..report }))
}

/// Checks that the sheet is one list of subscribers, and finds what to ask about its other columns.
fn survey(sheet: &Sheet, layout: &Layout) -> Result<Vec<Question>, String> {
    let (mut questions, mut title) = (Vec::<Question>::new(), None);
    for (index, (line, record)) in sheet.records().enumerate() {
        if index >= MAX_ROWS + layout.skip {
            return Err("That is over 200,000 rows. Import it in parts.".into());
        }
        if has_at(&record) {
            title = None;
            if let Some(column) =
                layout.columns(Role::Left).find(|column| record.get(*column).is_some_and(|cell| cell.contains('@')))
            {
                return Err(format!(
                    "Line {line} has an address under {}. Keep one list in the file, with one person in each row.",
                    layout.name(column)
                ));
            }
            let width = record.len().min(MAX_COLUMNS).max(layout.heading.len());
            questions.extend((questions.len()..width).map(|column| Question::new(column, layout.name(column))));
            let unknown = questions[..width]
                .iter_mut()
                .filter(|question| index >= layout.skip && layout.is_unknown(question.column));
            unknown.for_each(|question| question.count(record.get(question.column).unwrap_or_default()));
            continue;
        }
        let (cells, is_heading) = (filled(&record), record.iter().eq(&layout.heading));
        let words = if is_heading { record.get(layout.email).unwrap_or_default().to_owned() } else { cells.join(", ") };
        let is_title = is_heading || index < layout.skip || cells.len() == 1;
        let is_other_heading =
            index >= layout.skip && !is_heading && cells.len() > 1 && cells.into_iter().any(columns::names_addresses);
        let here = (line, words);
        let other_list = match title.take() {
            _ if is_other_heading || (is_title && columns::hints_at_leaving(&here.1)) => Some(here),
            Some(title) if is_heading && index >= layout.skip => Some(title),
            _ => {
                title = Some(here).filter(|_| !is_heading);
                None
            }
        };
        if let Some((line, words)) = other_list {
            return Err(format!(
                "Line {line} ({}) may head a list of people who do not want your mail. Take them out of the file, or delete the line if it is only a title.",
                shown(&words)
            ));
        }
    }
    questions.retain(Question::is_worth_asking);
    Ok(questions)
}

impl Table<'_> {
    fn row(&self, line: u64, record: &StringRecord) -> Result<Row, String> {
        let email = self.email(record)?;
        let (wish, because) = self.wish(record).map_err(|cell| format!("{email} has {cell}. Write yes or no."))?;
        let named =
            self.layout.columns(Role::Topic).find_map(|column| record.get(column)).filter(|_| wish == Wish::Subscribed);
        let topic = match named.map(str::to_lowercase).as_deref() {
            None | Some("") => None,
            Some("everything" | "all") => Some(String::new()),
            Some(cell) => {
                let names = || self.topics.iter().skip(1).cloned().collect::<Vec<_>>().join(", ");
                let unknown = || format!("{email} has the topic {}. Use one of {}, or none.", shown(cell), names());
                Some(self.topics.iter().find(|topic| topic.to_lowercase() == cell).ok_or_else(unknown)?.clone())
            }
        };
        Ok(Row { line, email, topic, wish, because, since: None })
    }

    /// The row's one address, if its cells are where they should be.
    fn email(&self, record: &StringRecord) -> Result<String, String> {
        let (layout, separator) = (&self.layout, char::from(self.sheet.separator));
        let holds_rows =
            |(_, rest): &(&str, &str)| rest.split(['\n', separator]).any(|part| address_in(part).is_some());
        if let Some((start, _)) = record.iter().filter_map(|cell| cell.split_once('\n')).find(holds_rows) {
            return Err(format!(
                "The cell {} runs on over lines that hold addresses, and none was read. A quotation mark may be missing.",
                shown(start)
            ));
        }
        let cell = record.get(layout.email).unwrap_or_default();
        let email = address_in(cell).ok_or_else(|| match cell {
            "" => format!("{} has no address under {}.", shown(&filled(record).join(", ")), layout.name(layout.email)),
            _ if cell.contains(char::REPLACEMENT_CHARACTER) => {
                format!("{} is in another encoding. Save the file as CSV UTF-8.", shown(cell))
            }
            _ => format!("{} is not an email address.", shown(cell)),
        })?;
        let mut beyond = record
            .iter()
            .enumerate()
            .skip(layout.heading.len())
            .filter(|(column, cell)| *column != layout.email && !cell.is_empty());
        if layout.heading.len() > 1 && beyond.next().is_some() {
            Err(format!("{email} has more cells than the heading, so they may be under the wrong names."))
        } else if beyond.any(|(_, cell)| address_in(cell).is_some()) {
            Err(format!("{email} shares its line with another address. Put each on a line of its own."))
        } else {
            Ok(email)
        }
    }

    /// With what says so, or else the cell that leaves it open.
    fn wish(&self, record: &StringRecord) -> Result<(Wish, String), String> {
        let cell = |column| record.get(column).unwrap_or_default();
        let quoted = |column| format!("{} under {}", shown(cell(column)), self.layout.name(column));
        let said = [Role::Left, Role::Subscribed]
            .into_iter()
            .flat_map(|role| self.layout.columns(role).map(move |column| (role, column)));
        let said: Vec<_> = said.map(|(role, column)| (role.wish(cell(column)), column)).collect();
        let is_against = |column: &usize| match self.questions.iter().find(|question| question.column == *column) {
            Some(question) => question.leaves_out(cell(*column)),
            None => {
                self.layout.is_unknown(*column)
                    && !cell(*column).contains('@')
                    && columns::hints_at_leaving(cell(*column))
            }
        };
        if self.wish_of_file != Wish::Subscribed {
            Ok((self.wish_of_file, "the file's name".into()))
        } else if let Some((Some(wish), column)) = said.iter().max().filter(|(wish, _)| *wish > Some(Wish::Subscribed))
        {
            Ok((*wish, quoted(*column)))
        } else if let Some((_, column)) = said.iter().find(|(wish, _)| wish.is_none()) {
            Err(quoted(*column))
        } else {
            Ok((0..record.len())
                .find(is_against)
                .map_or((Wish::Subscribed, String::new()), |column| (Wish::NotSubscribed, quoted(column))))
        }
    }
}
