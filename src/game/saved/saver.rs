//! Saving a document that another window may have changed too. Only the values that changed here are written.

use toml::{Table, Value};

use crate::storage::{Document, DocumentError};

/// Remembers a document as it was last saved, in order to find what has changed since.
pub struct Saver<T> {
    saved: T,
    /// Differs from `saved` after a failure. The next change then saves those values too.
    tried: T,
}

impl<T: Document + Clone + PartialEq> Saver<T> {
    /// Nothing that `document` has now counts as a change.
    pub fn new(document: &T) -> Self {
        Self { saved: document.clone(), tried: document.clone() }
    }

    /// Writes what has changed in `document`, if anything has.
    pub fn save(&mut self, document: &T) -> Result<(), DocumentError> {
        if self.tried == *document {
            return Ok(());
        }
        self.tried.clone_from(document);
        T::update(|stored| {
            let [mut merged, old, new] =
                [&*stored, &self.saved, document].map(|it| Table::try_from(it).expect("a document is a table"));
            merge_tables(&mut merged, &old, &new);
            *stored = merged.try_into().expect("each value is from a valid document");
        })?;
        self.saved.clone_from(document);
        Ok(())
    }
}

/// Makes the changes from `old` to `new` in `stored`, and leaves the rest of it alone.
fn merge_tables(stored: &mut Table, old: &Table, new: &Table) {
    stored.retain(|key, _| new.contains_key(key) || !old.contains_key(key));
    for (key, value) in new.iter().filter(|&(key, value)| old.get(key) != Some(value)) {
        merge_values(stored.entry(key).or_insert_with(|| value.clone()), old.get(key), value);
    }
}

fn merge_values(stored: &mut Value, old: Option<&Value>, new: &Value) {
    match (stored, old, new) {
        (Value::Table(stored), Some(Value::Table(old)), Value::Table(new)) => merge_tables(stored, old, new),
        // Each table of a list, such as one player's keys, is merged by itself. A list of numbers is one value.
        (Value::Array(stored), Some(Value::Array(old)), Value::Array(new))
            if stored.len() == old.len() && old.len() == new.len() && new.iter().all(Value::is_table) =>
        {
            stored.iter_mut().zip(old).zip(new).for_each(|((stored, old), new)| merge_values(stored, Some(old), new));
        }
        (stored, _, new) => stored.clone_from(new),
    }
}
