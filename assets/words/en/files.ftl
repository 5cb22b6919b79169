### What can be wrong with a file or a folder.

## These follow the file's name and a colon.

file_no_home_folder = there is no home folder
file_too_large = the file is over the limit of { $mebibytes } MiB
file_not_utf8 = this is not UTF-8 text: save the file as UTF-8
file_no_spawn = the map has no spawn (S)
file_would_be_destroyed = this file is not a replay, and recording here would destroy it: choose another name
file_deleted_elsewhere = it was deleted in another tab
file_browser_storage_full = the browser's storage is full: delete some replays
file_browser_storage_forbidden = the browser does not let this page store anything

## Settings and progress. $fault is a file's name and what is wrong with it.

document_set_aside = A file was damaged, and is kept as { $aside }. { $fault }
document_newer = { $path } is from a newer Warren. It is left as it is, and changes are not saved.
document_not_saved = Changes cannot be saved: { $fault }
choices_unknown_map = { $mode } has no map `{ $name }`
