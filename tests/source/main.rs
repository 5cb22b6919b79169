//! What `docs/architecture.md` says about the source, checked by reading the source.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Each file at or under `path` that ends in `extension`, with its text.
fn files(path: &Path, extension: &str) -> Vec<(PathBuf, String)> {
    if path.is_dir() {
        return path.read_dir().unwrap().flat_map(|entry| files(&entry.unwrap().path(), extension)).collect();
    }
    let path = path.with_extension(path.extension().unwrap_or(extension.as_ref()));
    let is_wanted = path.extension() == Some(extension.as_ref());
    is_wanted.then(|| (path.clone(), std::fs::read_to_string(&path).unwrap())).into_iter().collect()
}

/// Each line of Rust in the module at `path`, but for comments and unit tests, with its file.
fn code(path: &str) -> Vec<(PathBuf, String)> {
    let modules = files(&root().join(path), "rs").into_iter().filter(|(path, _)| !path.ends_with("tests.rs"));
    let lines = modules.flat_map(|(path, text)| {
        let lines = text.lines().map(str::trim).filter(|line| !line.starts_with("//"));
        lines.map(|line| (path.clone(), line.to_owned())).collect::<Vec<_>>()
    });
    lines.collect()
}

fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// What comes straight after each `prefix` in `line`: one name, or all those between braces.
fn names_after<'a>(prefix: &'a str, line: &'a str) -> impl Iterator<Item = &'a str> {
    line.split(prefix)
        .skip(1)
        .flat_map(|rest| identifiers(rest).take(if rest.starts_with('{') { usize::MAX } else { 1 }))
}

/// The folders of `src/` as the manual's table lists them, from the top.
fn layers() -> Vec<String> {
    let manual = std::fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let table = manual.split("## Folders").nth(1).unwrap().split("\n## ").next().unwrap();
    table.lines().filter_map(|row| Some(row.strip_prefix("| `")?.split_once("/`")?.0.to_owned())).collect()
}

fn subfolders(path: &str) -> BTreeSet<String> {
    let entries = root().join(path).read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.filter(|path| path.is_dir()).map(|path| path.file_name().unwrap().to_str().unwrap().to_owned()).collect()
}

#[test]
fn each_folder_uses_only_those_below_it() {
    let layers = layers();
    assert_eq!(subfolders("src"), layers.iter().cloned().collect());
    for (index, layer) in layers.iter().enumerate() {
        for (path, line) in code(&format!("src/{layer}")) {
            let above = names_after("crate::", &line).find(|used| layers[..index].iter().any(|it| it == used));
            assert_eq!(above, None, "{}: {line}", path.display());
        }
    }
}

#[test]
fn no_code_compares_modes() {
    for (path, line) in code("src") {
        let compares = ["== Mode::", "!= Mode::"].iter().any(|comparison| line.contains(comparison));
        assert!(!compares, "{}: {line}", path.display());
    }
}

/// Whether `line` has a string with three words in a row, other than a message for programmers.
fn has_sentence(line: &str) -> bool {
    let is_word =
        |word: &&str| !word.is_empty() && word.trim_end_matches([',', '.', ':', '!']).chars().all(char::is_alphabetic);
    let is_sentence =
        |text: &str| text.split(' ').collect::<Vec<_>>().windows(3).any(|words| words.iter().all(is_word));
    let for_programmers =
        ["expect(", "assert", "panic!", "unreachable!", "reason =", "#[doc", "ImplementationError", "inline_js"];
    line.split('"').skip(1).step_by(2).any(is_sentence) && !for_programmers.iter().any(|mark| line.contains(mark))
}

#[test]
fn no_sentence_is_written_in_the_code() {
    assert!(has_sentence(r#"warn("There is no text.")"#) && !has_sentence(r#"format!("{} {}:{}", a, b, c)"#));
    // The tunes are strings of notes.
    for (path, line) in code("src").into_iter().filter(|(path, _)| !path.ends_with("synth/tunes.rs")) {
        assert!(!has_sentence(&line), "{}: {line}", path.display());
    }
}

#[test]
fn every_message_of_the_catalogue_is_used() {
    let page = ["html", "js"].into_iter().flat_map(|extension| files(&root().join("assets/web"), extension));
    let lines: Vec<_> = code("src").into_iter().chain(page).collect();
    let used: BTreeSet<_> = lines.iter().flat_map(|(_, line)| identifiers(line)).collect();
    let catalogue = files(&root().join("assets/words/en"), "ftl");
    let ids = catalogue.iter().flat_map(|(_, text)| text.lines()).filter_map(|line| Some(line.split_once(" =")?.0));
    let ids: Vec<_> = ids.filter(|id| identifiers(id).eq([*id])).collect();
    // The names of built-in stages and maps are looked up by id, and have a test of their own.
    let unused: Vec<_> = ids.iter().filter(|id| !used.contains(*id) && !id.starts_with("built_in_")).collect();
    assert!(ids.len() > 100 && unused.is_empty(), "{unused:?}");
}
