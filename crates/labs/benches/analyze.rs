//! `cargo bench -p gutguide-labs`. Fails if a 400-line report takes 5 ms, or if 1 MB of any shape of text takes 1 s or
//! 100 MB, or four times as long per byte as a small text.

use std::{
    env, fs,
    hint::black_box,
    process::{Command, ExitCode},
    time::Instant,
};

use gutguide_labs::{Catalogue, TestType, analyze, mask};

const MEGABYTE: usize = 1 << 20;
const TARGET_MS: f64 = 5.0;
const LARGE_TARGET_MS: f64 = 1000.0;
const LARGE_TARGET_MB: f64 = 100.0;
/// Quadratic time would give 16, since the larger text is 16 times the smaller.
const MOST_GROWTH: f64 = 4.0;

/// Text that is repeated to fill the size.
const SHAPES: [(&str, &str); 24] = [
    ("one very long line", "Calprotectin 85 ug/g <50 Giardia Not Detected "),
    ("one very long sentence", "no Salmonella or ttg iga was 4 and "),
    ("one very long paragraph", "My calprotectin was 85 ug/g last year, but it is\nnow 40. "),
    ("sentences about gases", "Hydrogen rose from 6 to 44 ppm at 60 minutes.\n"),
    ("one very long name", "Candida albicans, "),
    ("one very long number", "1,2"),
    ("one very long word", "aB"),
    ("one line of gas readings", "20 min: H2 9 ppm, CH4 0 ppm; "),
    ("one cell a line", "Calprotectin\n85\nug/g\n<50\n"),
    ("values without names", "85 H 0-50\n"),
    ("names without values", "Calprotectin\nElastase\n"),
    ("breath tables", "Time H2 CH4\n0 4 1\n20 9 1\n40 31 2\n"),
    ("tables with notes", "Result\tTest\tNotes\n85\tCalprotectin\twas 140\n"),
    ("food grid", "Casein 2+ Carrot 0 Tuna VL Oat 1+\n"),
    ("one digit a line", "1\n"),
    ("one letter a line", "a\n"),
    ("empty lines", "\n"),
    ("punctuation", "-:"),
    ("one-digit cells", "1\t"),
    ("short rows", "pH 7\n"),
    ("a list of negatives", "No Giardia, Salmonella, "),
    ("legends", "<20 Negative\n20-30 Weak positive\n"),
    ("quoted cells", "\"a\n\",\"b\","),
    ("personal details", "Patient: Pat Example DOB: 01/02/1980\n"),
];

/// The median time in milliseconds.
fn time<T>(runs: usize, work: impl Fn() -> T) -> f64 {
    let once = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<f64> = (0..runs).map(once).collect();
    times.sort_by(f64::total_cmp);
    times[runs / 2]
}

/// A table with a different marker on each row.
fn report(catalogue: &Catalogue, rows: usize) -> String {
    let markers = catalogue.markers();
    let step = (markers.len() / rows).max(1);
    let row = |(index, label): (usize, &String)| match index % 4 {
        0 => format!("{label:44}  {index}.5e3  High  < 1.00e3\n"),
        _ => format!("{label:44}  {index}.25        10 - 500 ug/g\n"),
    };
    let rows: String =
        markers.iter().map(|marker| &marker.label).step_by(step).take(rows).enumerate().map(row).collect();
    format!("Patient: Pat Example  DOB: 01/02/1980\nTest  Result  Flag  Reference\n{rows}")
}

fn filled(piece: &str, size: usize) -> String {
    piece.chars().cycle().take(size).collect()
}

/// The most memory that a process of its own holds while it analyzes 1 MB of a shape, in MB. Only Linux says.
fn peak_memory(piece: &str) -> Option<f64> {
    let output = Command::new(env::current_exe().ok()?).env("SHAPE", piece).output().ok()?;
    assert!(output.status.success(), "the analysis of {piece:?} crashed");
    let status = String::from_utf8(output.stdout).ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next())?;
    Some(kilobytes.parse::<f64>().ok()? / 1024.0)
}

fn main() -> ExitCode {
    if let Ok(piece) = env::var("SHAPE") {
        black_box(analyze(&Catalogue::builtin(), TestType::GiStool, &mask(&filled(&piece, MEGABYTE)), &[])).ok();
        print!("{}", fs::read_to_string("/proc/self/status").unwrap_or_default());
        return ExitCode::SUCCESS;
    }
    println!("the first masking: {:.1} ms", time(1, || mask("")));
    println!("building the catalogue: {:.1} ms", time(5, Catalogue::builtin));
    let catalogue = Catalogue::builtin();
    let run = |text: &str| analyze(&catalogue, TestType::GiStool, &mask(text), &[]);
    let mut is_on_target = true;
    for rows in [100, 400] {
        let text = report(&catalogue, rows);
        let read = run(&text).map_or(0, |analysis| analysis.detected_markers.len());
        let (total, masking) = (time(301, || run(&text)), time(301, || mask(&text)));
        println!("{rows} rows ({read} read): {total:.2} ms, of which masking {masking:.2} ms");
        is_on_target &= total < TARGET_MS;
    }
    let ordinary = report(&catalogue, 400);
    println!("{:26} {:>9} {:>9} {:>16} {:>9}", "shape", "64 KB", "1 MB", "growth per byte", "memory");
    for (name, piece) in [("ordinary rows", &*ordinary)].into_iter().chain(SHAPES) {
        let [small, large] = [MEGABYTE / 16, MEGABYTE].map(|size| {
            let text = filled(piece, size);
            time(3, || run(&text))
        });
        let (growth, memory) = (large / small / 16.0, peak_memory(piece).unwrap_or_default());
        println!("{name:26} {small:6.1} ms {large:6.1} ms {growth:15.1}x {memory:6.0} MB");
        is_on_target &= growth < MOST_GROWTH && large < LARGE_TARGET_MS && memory < LARGE_TARGET_MB;
    }
    if is_on_target { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
