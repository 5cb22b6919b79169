// Loads the game behind a progress bar, and says in a sentence why if it cannot run.

const canvas = document.querySelector("canvas");
const curtain = document.querySelector("#curtain");
const progress = curtain.querySelector("progress");

// One of the sentences in index.html, with `value` in place of its variable.
function say(id, value) {
  return document.getElementById(id).content.textContent.replace(/\{ \$\w+ \}/, () => value);
}

function explain(sentence) {
  curtain.querySelector("p").textContent ||= sentence;
  progress.hidden = true;
  curtain.hidden = false;
}

// A browser keeps sound suspended until the first gesture, and Bevy does not ask again.
function resumeSoundOnGestures() {
  window.AudioContext = class extends AudioContext {
    constructor(...options) {
      super(...options);
      for (const gesture of ["keydown", "pointerup", "touchend"]) {
        addEventListener(gesture, () => this.state === "running" || this.resume(), { capture: true });
      }
    }
  };
}

// The game swallows every key, so that arrows and Space do not scroll. These stay the browser's.
function leaveShortcutsToTheBrowser() {
  const isShortcut = ({ key, ctrlKey, metaKey }) => /^F(5|12)$/.test(key) || ((ctrlKey || metaKey) && /^[lr]$/i.test(key));
  addEventListener("keydown", (event) => isShortcut(event) && event.stopPropagation(), { capture: true });
}

async function download() {
  const response = await fetch("warren_bg.wasm");
  if (!response.ok) throw new Error(say("bad-status", response.status));
  const counter = new TransformStream({
    transform(chunk, stream) {
      progress.value += chunk.length;
      stream.enqueue(chunk);
    },
  });
  // With the type set here, it is compiled as it arrives whatever the host calls it.
  return new Response(response.body.pipeThrough(counter), { headers: { "content-type": "application/wasm" } });
}

function raiseCurtainOnFirstFrame() {
  if (!JSON.parse(warren.status()).screen) return requestAnimationFrame(raiseCurtainOnFirstFrame);
  curtain.hidden = !progress.hidden;
  canvas.focus();
}

async function main() {
  const probe = document.createElement("canvas").getContext("webgl2");
  if (!probe) throw say("no-webgl");
  probe.getExtension("WEBGL_lose_context")?.loseContext();

  // First, as the game's module takes hold of AudioContext when it is loaded.
  resumeSoundOnGestures();
  try {
    const [warren, code] = await Promise.all([import("./warren.js"), download()]);
    await warren.default({ module_or_path: code });
    window.warren = warren;
  } catch (error) {
    throw say("not-loaded", error.message);
  }
  leaveShortcutsToTheBrowser();
  warren.start(location.href);
  raiseCurtainOnFirstFrame();
}

const stopped = () => explain(say("stopped"));
addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && stopped());
canvas.addEventListener("webglcontextlost", stopped);
// Another link, pasted into the same tab, would otherwise do nothing.
addEventListener("hashchange", () => location.reload());
main().catch((error) => (typeof error === "string" ? explain(error) : (console.error(error), stopped())));
