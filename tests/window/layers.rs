//! The modules of `src/game` use each other in one direction only.

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up.
const LAYERS: [&str; 14] = [
    "frame", "screen", "looks", "canvas", "notices", "saved", "controls", "show", "sound", "phones", "view", "menu",
    "screens", "window",
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => path.extension().is_some_and(|it| it == "rs").then(|| path.to_owned()).into_iter().collect(),
    }
}

/// The first names of the paths in `text` that begin with `prefix`, also in braces.
fn names_after<'a>(text: &'a str, prefix: &str) -> Vec<&'a str> {
    let first_name = |path: &'a str| path.trim().split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap();
    let paths = text.split(prefix).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.map(first_name).collect()
}

#[test]
fn each_module_of_the_game_uses_only_those_below_it() {
    let (root, mut uses) = (Path::new("src/game"), 0);
    let rank = |name: &str| LAYERS.iter().position(|&layer| layer == name);
    for path in sources(root).into_iter().filter(|path| *path != root.join("mod.rs")) {
        let module = path.strip_prefix(root).unwrap().with_extension("");
        let parts: Vec<_> = module.iter().map(|part| part.to_str().unwrap()).filter(|&part| part != "mod").collect();
        let own = rank(parts[0]).unwrap_or_else(|| panic!("{} has no place among the layers", parts[0]));
        let text = fs::read_to_string(&path).unwrap();
        let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let mut names = names_after(text, "crate::game::");
        names.extend(names_after(text, &"super::".repeat(parts.len())));
        for name in names {
            // What `game` exports stands for the module that it comes from.
            let exports = fs::read_to_string(root.join("mod.rs")).unwrap();
            let export = exports.lines().find(|line| line.contains("use ") && line.contains(name));
            let used = rank(name).or_else(|| rank(names_after(export?, "use ")[0]));
            assert!(used <= Some(own), "{} uses {name}, which is above it", path.display());
            uses += usize::from(used.is_some());
        }
    }
    assert!(uses > 100, "only {uses} uses were found");
}
