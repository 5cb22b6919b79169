// The browser's timers and sockets, for sockets.rs. Nothing here throws: a failure is reported as "closed".
//
// matchbox's own browser side is not used. It never closes a connection, sends no offer until every STUN request has
// timed out, and panics on a candidate that it dislikes, which in a browser ends the game.

// Wraps a socket so that it cannot throw, and reports nothing once closed. `open` makes it, and returns its methods.
function source(report, open) {
  let isClosed = false;
  const say = (kind, value) => isClosed || report(kind, value);
  const fail = (error) => say("closed", error.message);
  const attempt = (work) => {
    try {
      return work();
    } catch (error) {
      fail(error);
    }
  };
  const methods = attempt(() => open(say, fail));
  return {
    tell: (text) => attempt(() => methods?.tell(text)),
    send: (isReliable, bytes) => attempt(() => methods?.send(isReliable, bytes)),
    close() {
      isClosed = true;
      methods?.close();
    },
  };
}

export function tick(intervalMs, report) {
  const timer = setInterval(() => report("tick"), intervalMs);
  return { close: () => clearInterval(timer) };
}

export function openSocket(url, report) {
  return source(report, (say) => {
    const socket = new WebSocket(url);
    const unsent = [];
    socket.onopen = () => unsent.splice(0).forEach((text) => socket.send(text));
    socket.onmessage = ({ data }) => say("message", data);
    // A browser does not tell its pages why a WebSocket closed.
    socket.onclose = () => say("closed");
    return {
      tell: (text) => (socket.readyState === WebSocket.CONNECTING ? unsent.push(text) : socket.send(text)),
      close: () => socket.close(),
    };
  });
}

export function openPeerConnection(isDialling, iceServerJson, report) {
  return source(report, (say, fail) => {
    const iceServers = [JSON.parse(iceServerJson)].filter(({ urls }) => urls.length);
    const connection = new RTCPeerConnection({ iceServers });
    // Numbered and set up as matchbox does on the desktop.
    const channels = {
      reliable: connection.createDataChannel("", { negotiated: true, id: 0 }),
      unreliable: connection.createDataChannel("", { negotiated: true, id: 1, ordered: false, maxRetransmits: 0 }),
    };

    // Messages that come before both channels are open wait here.
    let early = [];
    for (const [name, channel] of Object.entries(channels)) {
      channel.binaryType = "arraybuffer";
      channel.onopen = () => {
        if (!early || Object.values(channels).some(({ readyState }) => readyState !== "open")) return;
        [["opened"], ...early].forEach((event) => say(...event));
        early = null;
      };
      channel.onmessage = ({ data }) => {
        const event = [name, data instanceof ArrayBuffer ? new Uint8Array(data) : null];
        if (early) early.push(event);
        else say(...event);
      };
      channel.onclose = () => say("closed");
    }
    connection.onconnectionstatechange = () => connection.connectionState === "failed" && say("closed");

    // The desktop drops candidates that come before it has both descriptions, so ours wait until then.
    const signal = (type, sdp) => say("sdp", JSON.stringify({ type, sdp }));
    let release;
    const described = new Promise((resolve) => (release = resolve));
    connection.onicecandidate = ({ candidate }) =>
      candidate && described.then(() => signal("candidate", candidate.candidate));
    const describe = async () => {
      await connection.setLocalDescription();
      signal(connection.localDescription.type, connection.localDescription.sdp);
    };
    const hear = async ({ type, sdp }) => {
      // One address that is no use must not end the call, since another may work.
      if (type === "candidate") return connection.addIceCandidate({ candidate: sdp, sdpMid: "0" }).catch(() => {});
      await connection.setRemoteDescription({ type, sdp });
      if (type === "offer") await describe();
      release();
    };
    if (isDialling) describe().catch(fail);

    return {
      tell: (json) => hear(JSON.parse(json)).catch(fail),
      send: (isReliable, bytes) => (isReliable ? channels.reliable : channels.unreliable).send(bytes),
      close: () => connection.close(),
    };
  });
}
