// The browser's side of browser.rs. A file is an entry of localStorage, with a character for each byte.

const PREFIX = "warren:";

function toText(bytes) {
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
}

export function load(path) {
  const text = localStorage.getItem(PREFIX + path);
  return text === null ? undefined : Uint8Array.from(text, (letter) => letter.charCodeAt(0));
}

export function store(path, bytes, isAppended) {
  const before = isAppended ? (localStorage.getItem(PREFIX + path) ?? "") : "";
  localStorage.setItem(PREFIX + path, before + toText(bytes));
}

export function forget(path) {
  localStorage.removeItem(PREFIX + path);
}

export function paths() {
  return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}

export function save_as(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

let chosen;

export function choose_file(extension, mostBytes) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: extension });
  input.onchange = async () => {
    const [file] = input.files;
    chosen = { name: file.name, bytes: new Uint8Array(await file.slice(0, mostBytes).arrayBuffer()) };
  };
  input.click();
}

export function take_chosen() {
  const file = chosen;
  chosen = undefined;
  return file;
}
