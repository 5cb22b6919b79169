//! Documents that several windows share.

use std::thread;

use serde::{Deserialize, Serialize};
use warren::storage::{Document, DocumentError, FileFault, Folder};

use crate::namespace::isolated;

#[derive(Debug, Default, Serialize, Deserialize)]
struct Tally {
    count: u32,
}

impl Document for Tally {
    const FOLDER: Folder = Folder::Data;
    const NAME: &str = "tally.toml";
    const VERSION: u32 = 1;
}

#[test]
fn updates_at_the_same_instant_are_all_kept() {
    isolated(|| {
        let window = || (0..25).for_each(|_| Tally::update(|tally| tally.count += 1).unwrap());
        thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(window)));
        assert_eq!(Tally::load().unwrap().count, 100);
    });
}

#[test]
fn a_damaged_document_is_set_aside_with_a_typed_cause_and_its_place() {
    isolated(|| {
        Folder::Data.write(Tally::NAME, b"count = 1\n# \xff").unwrap();
        let Err(DocumentError::SetAside { fault, aside }) = Tally::load() else { panic!("it was not set aside") };
        assert_eq!((fault.cause_as(), fault.place), (Some(&FileFault::NotUtf8), Some((2, 3))));
        assert_eq!(Folder::Data.list().unwrap(), [aside]);
    });
}
