//! Looking a message up in the catalogue, which is the Fluent files in `assets/words/`.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

/// A struct for each message, made by `build.rs`. Only [`say!`] uses them.
#[allow(non_camel_case_types, dead_code, reason = "named as in the catalogue, and each feature uses its own share")]
pub(crate) mod messages {
    include!(concat!(env!("OUT_DIR"), "/messages.rs"));
}

/// A message of the catalogue as a `String`: `say!(team_wins, team = 2)`. A value is a number or a string.
///
/// An unknown message, or a missing or unknown variable, does not compile.
macro_rules! say {
    ($id:ident $(, $variable:ident = $value:expr)* $(,)?) => {{
        let _ = $crate::words::catalogue::messages::$id { $($variable: ()),* };
        $crate::words::catalogue::format(stringify!($id), vec![$((stringify!($variable), $value.into())),*])
    }};
}
pub(crate) use say;

static ENGLISH: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| {
    let text = include_str!(concat!(env!("OUT_DIR"), "/en.ftl"));
    let mut bundle = FluentBundle::new_concurrent(vec!["en".parse().expect("this is a language's code")]);
    // The marks that isolate a variable's direction would show in terminals, and names cannot hold any of their own.
    bundle.set_use_isolating(false);
    bundle.add_resource_overriding(FluentResource::try_new(text.into()).expect("the build script has parsed it"));
    bundle
});

pub(crate) fn format(id: &str, values: Vec<(&str, FluentValue)>) -> String {
    let pattern = ENGLISH.get_message(id).and_then(|message| message.value()).expect("`say!` has checked the id");
    ENGLISH.format_pattern(pattern, Some(&FluentArgs::from_iter(values)), &mut Vec::new()).into_owned()
}

/// The message called `id`, if there is one. It must have no variable.
pub(super) fn find(id: &str) -> Option<String> {
    ENGLISH.has_message(id).then(|| format(id, Vec::new()))
}
