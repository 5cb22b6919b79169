// The WebSocket to the game. It is opened again after a lock, a switch of apps or lost Wi-Fi.

// The game lets go of the buttons when four reports in a row are missing.
const REPORT_MS = 100;
// The game sends a heartbeat each second. Silence is counted in reports, so a page that was frozen does not count it.
const MAX_UNANSWERED_REPORTS = 30;
const PROBE_TIMEOUT_MS = 2000;
const RETRY_MS = 250;

const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

// The HTTP status of this page, or 0. A WebSocket does not tell why it failed, and browsers slow down one that often has.
async function probe() {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), PROBE_TIMEOUT_MS);
  const request = fetch("./", { method: "HEAD", cache: "no-store", signal: timeout.signal });
  return request.then(({ status }) => status).catch(() => 0);
}

export class Connection {
  // `held` gives the buttons that are down. `on` has the handlers `status`, `vibrate` and `lost`.
  constructor(token, held, on) {
    Object.assign(this, { token, held, on });
  }

  // Returns only when trying again would not help, with the reason: "replaced", "removed" or "expired".
  async stayConnected() {
    for (; ; await sleep(RETRY_MS)) {
      if (document.hidden) continue;
      const status = await probe();
      // The game was started again, and has another secret.
      if (status === 404) return "expired";
      const farewell = status === 200 && !document.hidden && (await this.converse());
      if (farewell) return farewell;
      if (!document.hidden) this.on.lost();
    }
  }

  // Runs one connection to its end, and gives the game's farewell if there was one.
  converse() {
    return new Promise((resolve) => {
      const socket = (this.socket = new WebSocket(`ws://${location.host}${location.pathname}`));
      let unanswered = 0;
      const reports = setInterval(() => (++unanswered > MAX_UNANSWERED_REPORTS ? end() : this.report()), REPORT_MS);
      const end = (farewell) => {
        clearInterval(reports);
        socket.onmessage = socket.onclose = document.onvisibilitychange = null;
        socket.close();
        resolve(farewell);
      };
      // A hidden page's timers run too slowly to play. Closing lets a bot cover at once.
      socket.onclose = document.onvisibilitychange = () => end();
      socket.onopen = () => {
        this.send({ hello: this.token });
        this.report();
      };
      socket.onmessage = ({ data }) => {
        const { status, vibrate, farewell } = JSON.parse(data);
        unanswered = 0;
        if (status) this.on.status(status);
        if (vibrate) this.on.vibrate(vibrate);
        if (farewell) end(farewell);
      };
    });
  }

  report() {
    this.send({ hold: this.held() });
  }

  send(message) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }
}
