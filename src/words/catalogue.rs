//! Looking a message up in the catalogue, which is the Fluent files in `assets/words/`.

use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

/// The text of each file, from `build.rs`.
const FILES: &[&str] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// A struct for each message that `build.rs` has found. Only [`say!`] uses them.
#[allow(non_camel_case_types, dead_code, reason = "named as in the catalogue, and each feature uses its own share")]
pub(crate) mod messages {
    macro_rules! message {
        ($id:ident, $file:literal, $($variable:ident)*) => {
            pub struct $id { $(pub $variable: ()),* }

            impl $id {
                pub const FILE: usize = $file;
            }
        };
    }
    include!(concat!(env!("OUT_DIR"), "/messages.rs"));
}

/// A message of the catalogue as a `String`: `say!(team_wins, team = 2)`. A value is a number or a string.
///
/// An unknown message, or a missing or unknown variable, does not compile.
macro_rules! say {
    ($id:ident $(, $variable:ident = $value:expr)* $(,)?) => {{
        let _ = $crate::words::catalogue::messages::$id { $($variable: ()),* };
        let file = $crate::words::catalogue::messages::$id::FILE;
        $crate::words::catalogue::format(file, stringify!($id), vec![$((stringify!($variable), $value.into())),*])
    }};
}
pub(crate) use say;

/// A file is parsed when one of its messages is first said, so a command does not wait for the window's words. A message
/// can therefore refer only to others in its own file.
fn bundle(file: usize) -> &'static FluentBundle<FluentResource> {
    static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
    BUNDLES[file].get_or_init(|| {
        let mut bundle = FluentBundle::new_concurrent(vec!["en".parse().expect("this is a language's code")]);
        // The marks that isolate a variable's direction would show in terminals, and names cannot hold any of their own.
        bundle.set_use_isolating(false);
        let messages = FluentResource::try_new(FILES[file].into()).expect("the build script has parsed it");
        bundle.add_resource_overriding(messages);
        bundle
    })
}

pub(crate) fn format(file: usize, id: &str, values: Vec<(&str, FluentValue)>) -> String {
    let (bundle, mut errors) = (bundle(file), Vec::new());
    let pattern = bundle.get_message(id).and_then(|message| message.value()).expect("`say!` has checked the id");
    let words = bundle.format_pattern(pattern, Some(&FluentArgs::from_iter(values)), &mut errors).into_owned();
    debug_assert!(errors.is_empty(), "{id}: {errors:?}");
    words
}

/// The message called `id`, if there is one. It must have no variable.
pub(super) fn find(id: &str) -> Option<String> {
    (0..FILES.len()).find(|&file| bundle(file).has_message(id)).map(|file| format(file, id, Vec::new()))
}
