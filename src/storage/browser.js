// The browser's side of browser.rs. A file is an entry of localStorage, with a character for each byte.

const PREFIX = "warren:";
const RESERVE = "warren-reserve";
const FETCH_PATIENCE_MS = 120_000;
// A call takes only so many arguments.
const BYTES_AT_ONCE = 8192;

function toText(bytes) {
  let text = "";
  for (let start = 0; start < bytes.length; start += BYTES_AT_ONCE) {
    text += String.fromCharCode.apply(null, bytes.subarray(start, start + BYTES_AT_ONCE));
  }
  return text;
}

export function load(path) {
  const text = localStorage.getItem(PREFIX + path);
  return text === null ? undefined : Uint8Array.from(text, (letter) => letter.charCodeAt(0));
}

export function length_of(path) {
  return localStorage.getItem(PREFIX + path)?.length ?? 0;
}

// Throws, and changes nothing, unless `reservedBytes` would stay free. Browsers do not tell how much is free, so that
// much is filled for the moment of the write.
export function store(path, bytes, reservedBytes) {
  try {
    if (reservedBytes > 0) localStorage.setItem(RESERVE, " ".repeat(reservedBytes));
    localStorage.setItem(PREFIX + path, toText(bytes));
  } finally {
    localStorage.removeItem(RESERVE);
  }
}

export function forget(path) {
  localStorage.removeItem(PREFIX + path);
}

export function paths() {
  return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}

export async function fetch_file(path) {
  const response = await fetch(path, { signal: AbortSignal.timeout(FETCH_PATIENCE_MS) });
  if (!response.ok) throw new Error(response.statusText);
  return new Uint8Array(await response.arrayBuffer());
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
