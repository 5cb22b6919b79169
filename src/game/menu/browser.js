// The browser's side of browser.rs.

export function ask(question, text) {
  return prompt(question, text) ?? undefined;
}

// A page that is not on https has no clipboard to write to, and shows the text for copying by hand.
export function copy(text) {
  const byHand = () => prompt("Copy this link, and send it to your friends:", text);
  navigator.clipboard ? navigator.clipboard.writeText(text).catch(byHand) : byHand();
  return Boolean(navigator.clipboard);
}
