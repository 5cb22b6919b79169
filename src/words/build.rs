//! The build script. It turns each English message into a struct with a field for each of its variables, so that the
//! compiler checks every `say!` against the catalogue.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

const ENGLISH: &str = "assets/words/en";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed={ENGLISH}");
    let files: BTreeSet<_> = fs::read_dir(ENGLISH)?.map(|entry| entry.map(|it| it.path())).collect::<Result<_, _>>()?;
    let (mut texts, mut code) = (Vec::new(), String::new());
    for file in files.iter().filter(|file| file.extension() == Some("ftl".as_ref())) {
        let text = fs::read_to_string(file)?;
        let parsed = fluent_syntax::parser::parse(text.as_str());
        for entry in parsed.map_err(|(_, errors)| format!("{}: {errors:?}", file.display()))?.body {
            if let Entry::Message(message) = entry {
                let mut variables = BTreeSet::new();
                message.value.iter().for_each(|pattern| add_variables(pattern, &mut variables));
                let (id, file, fields) = (message.id.name, texts.len(), Vec::from_iter(variables).join(" "));
                writeln!(code, "message!({id}, {file}, {fields});")?;
            }
        }
        texts.push(text);
    }
    let folder = env::var("OUT_DIR")?;
    fs::write(Path::new(&folder).join("files.rs"), format!("&{texts:?}"))?;
    Ok(fs::write(Path::new(&folder).join("messages.rs"), code)?)
}

fn add_variables<'a>(pattern: &Pattern<&'a str>, variables: &mut BTreeSet<&'a str>) {
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else { continue };
        let (Expression::Inline(value) | Expression::Select { selector: value, .. }) = expression;
        if let InlineExpression::VariableReference { id } = value {
            variables.insert(id.name);
        }
        if let Expression::Select { variants, .. } = expression {
            variants.iter().for_each(|variant| add_variables(&variant.value, variables));
        }
    }
}
