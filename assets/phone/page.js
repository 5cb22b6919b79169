// Shows what the game says, and tells it what the player does. Text from the game is only ever set as textContent.

import { Connection } from "./connection.js";
import { memory, remember } from "./memory.js";
import { Pad } from "./pad.js";

// In milliseconds, on and off by turns.
const VIBRATIONS = { pick_up: [35], hit: [320], win: [90, 70, 90, 70, 260] };

// Two taps are a double tap if they are this close, in milliseconds and in CSS pixels.
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_DISTANCE = 40;

const element = (id) => document.getElementById(id);
// The game's last status.
let status;
let view = "connecting";

// A view is one of the player's activities, "joining" or "changing" for the chooser, or the name of a sentence.
function showView(next) {
  view = next;
  for (const part of document.querySelectorAll("[data-in]")) part.hidden = !part.dataset.in.split(" ").includes(view);
  // It stays in its place, or a double tap on it or on Pause would land on its neighbour.
  element("take-menus").disabled = view === "menus";
  if (element("pad").hidden) pad.letGo();
  if (element("chooser").hidden) element("name").blur();
}

function showStatus(next) {
  const [before, { player }] = [status?.player, next];
  status = next;
  for (const note of document.querySelectorAll(".note")) note.textContent = status.note;
  if (player) {
    remember({ name: player.chosen_name, bunny: player.chosen_bunny });
    showPlayer(player);
  }
  showBunnies();
  // A match that begins closes the chooser, or its player would stand still.
  const beginsToPlay = ["bombing", "hopping"].includes(player?.activity) && player.activity !== before?.activity;
  if (!player || view !== "changing" || beginsToPlay) showView(player?.activity ?? "joining");
}

function showPlayer({ name, bunny, lives, chosen_help }) {
  element("help").value = chosen_help;
  element("pad").style.setProperty("--own", status.bunnies.find((offer) => offer.bunny === bunny).color);
  element("portrait").src = `bunny-${bunny}.svg`;
  element("portrait").classList.toggle("out", lives === 0);
  element("player").textContent = name;
  element("lives").hidden = lives === null;
  element("lives").querySelector("b").textContent = lives;
}

// The bunny that this phone had last, or else the one that the game would give it. There is none if the game is full.
function usualBunny() {
  const isFree = status.bunnies.some((offer) => offer.bunny === memory.bunny && !offer.is_taken);
  return isFree ? memory.bunny : status.usual_bunny;
}

// The buttons are made once and then updated, since a tap on one that is replaced would be lost.
function showBunnies() {
  for (const offer of status.bunnies) {
    const button = element(offer.bunny) ?? addBunny(offer);
    button.disabled = offer.is_taken;
    button.setAttribute("aria-pressed", offer.bunny === usualBunny());
  }
  element("join").disabled = !usualBunny();
}

function addBunny({ bunny, name, color }) {
  const button = document.querySelector("template").content.firstElementChild.cloneNode(true);
  button.id = bunny;
  button.style.setProperty("--own", color);
  button.querySelector("img").src = `bunny-${bunny}.svg`;
  button.querySelector("b").textContent = name;
  button.onclick = () => choose(bunny);
  return element("bunnies").appendChild(button);
}

function choose(bunny) {
  connection.send({ choose: { name: element("name").value, bunny } });
  if (status.player) showView(status.player.activity);
}

const pad = new Pad(element("pad"), () => connection.report());
const connection = new Connection(memory.token, () => pad.held(), {
  status: showStatus,
  vibrate: (kind) => navigator.vibrate?.(VIBRATIONS[kind]),
  lost: () => showView("lost"),
});

element("name").value = memory.name;
// Enter only puts the keyboard away, since the bunny is still to be picked.
element("name").onkeydown = ({ key, isComposing }) => void (key === "Enter" && !isComposing && element("name").blur());
element("join").onclick = element("done").onclick = () => choose(usualBunny());
element("help").onchange = () => connection.send({ help: element("help").value });
element("leave").onclick = () => connection.send("leave");
element("pause").onclick = () => connection.send("pause");
element("take-menus").onclick = () => connection.send("take_menus");
element("play-here").onclick = () => location.reload();
element("change").onclick = () => {
  element("name").value = memory.name;
  showView("changing");
};

// The first half of a double tap can change the view, and the second must not press whatever is there then.
let lastTap;
function ignoreSecondTap(tap) {
  const isSoon = lastTap && tap.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
  const isNear = isSoon && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < DOUBLE_TAP_DISTANCE;
  if (isNear && tap.target !== lastTap.target) tap.stopPropagation();
  else lastTap = tap;
}
addEventListener("click", ignoreSecondTap, { capture: true });

// iOS Safari zooms on a pinch whatever the viewport says.
addEventListener("gesturestart", (event) => event.preventDefault());
addEventListener("contextmenu", (event) => event.target === element("name") || event.preventDefault());

connection.stayConnected().then(showView);
