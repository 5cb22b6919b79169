// A tab holds its secrets in its own sessionStorage, so two tabs are two players. When it goes away, it leaves them in
// localStorage for the next tab that opens the same link.

const KEY = "warren-tickets";
const KEPT = 16;

const read = (storage) => JSON.parse(storage.getItem(KEY)) ?? [];
const write = (storage, tickets) => storage.setItem(KEY, JSON.stringify(tickets.slice(-KEPT)));
const without = (tickets, taken) => tickets.filter(({ secret }) => !taken.some((it) => it.secret === secret));

// Throws if the user has turned storage off.
export function claim(link, freshSecret) {
  const [own, left] = [read(sessionStorage), read(localStorage)];
  const ticket = [...left, ...own].findLast((it) => it.link === link) ?? { link, secret: freshSecret };
  write(sessionStorage, [...without(own, [ticket]), ticket]);
  takeBack();
  addEventListener("pagehide", leave);
  addEventListener("pageshow", takeBack);
  return ticket.secret;
}

function takeBack() {
  write(localStorage, without(read(localStorage), read(sessionStorage)));
}

function leave() {
  write(localStorage, [...read(localStorage), ...read(sessionStorage)]);
}
