// A tab holds its secrets in its own sessionStorage, so two tabs are two players. When it goes away, it leaves them in
// localStorage for the next tab that opens the same link.

const KEY = "warren-tickets";
const KEPT = 16;

const read = (storage) => JSON.parse(storage.getItem(KEY)) ?? [];
const without = (tickets, taken) => tickets.filter(({ secret }) => !taken.some((it) => it.secret === secret));

// If storage is full, the tab still uses its ticket, but cannot leave it for a later tab.
function write(storage, tickets) {
  try {
    storage.setItem(KEY, JSON.stringify(tickets.slice(-KEPT)));
  } catch (error) {
    if (error.name !== "QuotaExceededError") throw error;
  }
}

// Throws if the user has turned storage off. The game then comes in with a secret that it does not keep.
export function claim(link, freshSecret) {
  const [own, left] = [read(sessionStorage), read(localStorage)];
  const ticket = [...left, ...own].findLast((it) => it.link === link) ?? { link, secret: freshSecret };
  write(sessionStorage, [...without(own, [ticket]), ticket]);
  takeBack();
  addEventListener("pagehide", leave);
  addEventListener("pageshow", takeBack);
  return ticket.secret;
}

// Removes this tab's tickets from localStorage, so that no other tab takes them while it is open.
function takeBack() {
  write(localStorage, without(read(localStorage), read(sessionStorage)));
}

function leave() {
  write(localStorage, [...read(localStorage), ...read(sessionStorage)]);
}
