// The browser's side of browser.rs. Nothing here blocks: a page that stands still is dropped from its room.

const canvas = document.querySelector("canvas");
// iOS zooms the page in on an input whose letters are smaller.
const LEAST_FONT_PIXELS = 16;
// Safari ends a composition before it sends the Enter that did so, and marks that key with this code.
const COMPOSING_KEY_CODE = 229;
// A link that is shown for copying goes away by itself, since a player with a pad cannot dismiss it.
const COPY_BY_HAND_MS = 20_000;

function element(tag, properties) {
  return canvas.parentElement.appendChild(Object.assign(document.createElement(tag), properties));
}

export class HtmlInput {
  // True or false once the player has closed it.
  is_kept;
  #input;
  #listeners = new AbortController();

  constructor(text, label, isSelected, mostChars) {
    const properties = { value: text, ariaLabel: label, maxLength: mostChars };
    const input = element("input", { ...properties, enterKeyHint: "done", autocapitalize: "off", spellcheck: false });
    this.#input = input;
    input.focus();
    if (isSelected) input.select();

    input.onkeydown = (event) => {
      // The Enter that opened the field may still be held.
      if (event.repeat || event.isComposing || event.keyCode === COMPOSING_KEY_CODE) return;
      if (!["Enter", "Tab", "Escape"].includes(event.key)) return;
      event.preventDefault();
      this.is_kept ??= event.key !== "Escape";
    };
    // It stays open while the player fetches a link from another tab or window.
    input.onblur = () => document.hasFocus() && (this.is_kept ??= true);

    // iOS shows its keyboard only for a focus that is given in a touch's own event. The game opens a field while the
    // finger is down, so the focus is given again as it lifts.
    const refocus = () => {
      if (this.is_kept !== undefined) return;
      input.blur();
      this.is_kept = undefined;
      input.focus();
    };
    canvas.addEventListener("touchend", refocus, { once: true, signal: this.#listeners.signal });
  }

  get text() {
    return this.#input.value;
  }

  place(left, top, width, height, fontSize) {
    const pixels = { left, top, width, height, fontSize: Math.max(fontSize, LEAST_FONT_PIXELS) };
    for (const [name, length] of Object.entries(pixels)) this.#input.style[name] = `${length}px`;
  }

  insert(text) {
    this.#input.setRangeText(text, this.#input.selectionStart, this.#input.selectionEnd, "end");
  }

  // Closes on the first text that is pasted, or that the browser lets the page read from the clipboard.
  await_paste(placeholder) {
    const keep = (text) => text && Object.assign(this.#input, { value: text }) && (this.is_kept ??= true);
    this.#input.placeholder = placeholder;
    this.#input.oninput = ({ inputType }) => inputType === "insertFromPaste" && keep(this.text);
    navigator.clipboard?.readText?.().then(keep, () => {});
  }

  close() {
    this.#listeners.abort();
    if ([this.#input, document.body].includes(document.activeElement)) canvas.focus();
    this.#input.remove();
  }
}

let pasted;

// The game would swallow Ctrl+V, and the browser would then send no paste event. That event is the only way for a
// page on plain http to read the clipboard.
addEventListener("keydown", (event) => isPasteKey(event) && event.stopPropagation(), { capture: true });
addEventListener("paste", ({ target, clipboardData }) => {
  if (!(target instanceof HTMLInputElement)) pasted = clipboardData.getData("text/plain") || undefined;
});

function isPasteKey({ key, code, ctrlKey, metaKey }) {
  return (ctrlKey || metaKey) && (/^[ -~]$/.test(key) ? /v/i.test(key) : code === "KeyV");
}

export function take_pasted() {
  const text = pasted;
  pasted = undefined;
  return text;
}

// Tells whether `text` reached the clipboard. If not, it is shown with `advice` until the player turns away from it.
export async function copy(text, advice) {
  if (await navigator.clipboard?.writeText(text).then(() => true, () => false)) return true;

  const box = element("label", { textContent: advice });
  const input = box.appendChild(element("input", { value: text, readOnly: true }));
  input.focus();
  input.select();
  input.onblur = () => document.hasFocus() && box.remove();
  input.onkeydown = ({ key, repeat }) => !repeat && ["Enter", "Escape"].includes(key) && canvas.focus();
  setTimeout(() => box.isConnected && (canvas.focus(), box.remove()), COPY_BY_HAND_MS);
  // This older way also works on plain http, shortly after a key or a click.
  const isCopied = document.execCommand("copy");
  if (isCopied) canvas.focus();
  return isCopied;
}
