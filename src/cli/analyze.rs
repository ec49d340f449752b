//! `gutguide analyze`

use crate::{content, data_dir::DataDir, reports::MAX_TEXT_BYTES};
use anyhow::{Context, bail};
use clap::Args;
use comfy_table::{Table, presets};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use gutguide_labs::{Analysis, CareLevel, Marker, TestType};
use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

#[derive(Args)]
pub(super) struct Options {
    /// sibo-test, gi-stool, food-sensitivity-igg, leaky-gut, oat-test, parasite-test, celiac-profile, histamine-test or blood-test
    #[arg(long = "type", value_name = "TYPE")]
    test_type: TestType,

    /// Print the analysis as JSON
    #[arg(long)]
    json: bool,

    /// Print each line with what became of it and why, in place of the analysis
    #[arg(long, conflicts_with = "json")]
    explain: bool,

    #[command(flatten)]
    data_dir: DataDir,

    /// A text file in UTF-8, UTF-16 or Windows-1252; standard input when left out or "-"
    file: Option<PathBuf>,
}

pub(super) fn run(options: &Options) -> anyhow::Result<()> {
    let text = gutguide_labs::mask(&decode(&read(options.file.as_deref())?)?);
    let catalogue = content::load_labs(&content::Sources::open(&options.data_dir.overrides())?)?;
    let analyze = || gutguide_labs::analyze(&catalogue, options.test_type, &text, &[]);
    let mut out = io::stdout().lock();
    let printed = if options.explain {
        write!(out, "{}", gutguide_labs::explain(&catalogue, options.test_type, &text))
    } else if options.json {
        writeln!(out, "{}", serde_json::to_string_pretty(&analyze()?)?)
    } else {
        print_for_people(&mut out, &analyze()?)
    };
    printed.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error.into()) })
}

fn read(file: Option<&Path>) -> anyhow::Result<Vec<u8>> {
    // Enough for the longest text allowed in UTF-16, and to notice a longer one.
    let limit = 2 * MAX_TEXT_BYTES as u64 + 8;
    let mut bytes = Vec::new();
    match file.filter(|path| *path != Path::new("-")) {
        Some(path) => File::open(path)
            .and_then(|file| file.take(limit).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {}", path.display()))?,
        None => io::stdin().take(limit).read_to_end(&mut bytes).context("cannot read standard input")?,
    };
    Ok(bytes)
}

fn decode(bytes: &[u8]) -> anyhow::Result<String> {
    let (text, ..) = guess_encoding(bytes).decode(bytes);
    if bytes.starts_with(b"%PDF-") || text.contains('\0') {
        bail!("this is not a text file; PDFs and photos are read on the site's /upload page");
    }
    if text.len() > MAX_TEXT_BYTES {
        bail!("the text is over the limit of 1 MB");
    }
    Ok(text.into_owned())
}

/// For files without a byte order mark. In UTF-16, which chardetng does not detect, every other byte of English is zero.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let mostly_zero =
        |offset| bytes.iter().skip(offset).step_by(2).filter(|byte| **byte == 0).count() > bytes.len() / 4;
    match (mostly_zero(0), mostly_zero(1)) {
        (true, _) => UTF_16BE,
        (_, true) => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

fn print_for_people(out: &mut impl Write, analysis: &Analysis) -> io::Result<()> {
    let care = match analysis.care.level {
        CareLevel::Urgent => "Contact a doctor today",
        CareLevel::Prompt => "See a doctor within days",
        CareLevel::Routine => "Book an appointment",
        CareLevel::None if analysis.care.incomplete => "This analysis is incomplete",
        CareLevel::None => "These results alone call for no visit; lasting symptoms still do",
    };
    writeln!(out, "{}\n\n{care}", analysis.test_type.label())?;
    analysis.care.reasons.iter().try_for_each(|reason| writeln!(out, "  - {reason}"))?;
    writeln!(out, "\n{}\n", analysis.overall_assessment)?;

    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(["Marker", "Result", "Unit", "Range", "Status"]);
    for marker in &analysis.detected_markers {
        let status = format!("{:?}", marker.status).to_lowercase();
        let (unit, range) = (marker.unit.as_deref(), marker.reference_range.as_deref());
        table.add_row([&marker.label, &marker.printed, unit.unwrap_or_default(), range.unwrap_or_default(), &status]);
    }
    writeln!(out, "{}", table.trim_fmt())?;

    let patterns =
        analysis.identified_conditions.iter().map(|found| format!("{}: {}", found.condition, found.reasoning));
    list(out, "Patterns to discuss", patterns)?;
    let doubt = |marker: &Marker| Some(format!("{} {}: {}", marker.label, marker.printed, marker.doubt.as_ref()?));
    list(out, "Check against the report", analysis.detected_markers.iter().filter_map(doubt))?;
    list(
        out,
        "Not read",
        analysis.unread_lines.iter().map(|unread| format!("line {}: {:?}", unread.line, unread.text)),
    )?;
    list(out, "Notes", analysis.notes.iter().map(|note| note.text.clone()))?;
    list(out, "Next steps", analysis.next_steps.iter().cloned())?;
    writeln!(out, "\nFor education only. This is not medical advice.")
}

fn list(out: &mut impl Write, heading: &str, items: impl Iterator<Item = String>) -> io::Result<()> {
    let mut items = items.peekable();
    if items.peek().is_some() {
        writeln!(out, "\n{heading}")?;
    }
    items.try_for_each(|item| writeln!(out, "  - {item}"))
}
