// What this phone keeps between visits: the token by which the game knows it, and its player's name and bunny.

const KEY = "warren-phone";

// A browser that blocks storage still keeps a window's name through a reload.
function load() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return window.name;
  }
}

function store(text) {
  try {
    localStorage.setItem(KEY, text);
  } catch {
    window.name = text;
  }
}

function recall() {
  try {
    const stored = JSON.parse(load());
    if (stored.token.length === 16) return stored;
  } catch {
    // Nothing is stored yet.
  }
  return { token: [...crypto.getRandomValues(new Uint8Array(16))], name: "" };
}

export const memory = recall();

export function remember(changes) {
  store(JSON.stringify(Object.assign(memory, changes)));
}

remember({});
