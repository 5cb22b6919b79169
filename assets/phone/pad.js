// The stick and the two buttons. What is held is a word of the letters U, D, L, R, B and A, as in the game's scripts.

// How far the stick goes from its middle, in CSS pixels. A thumb that goes further drags the middle along.
const REACH = 36;
const DIRECTIONS = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] };

// A finger in the stick's zone. The middle of its stick is wherever it landed.
class Thumb {
  constructor({ clientX, clientY }) {
    this.middle = [clientX, clientY];
    this.tilt = [0, 0];
    this.held = "";
  }

  moveTo({ clientX, clientY }) {
    const offset = [clientX - this.middle[0], clientY - this.middle[1]];
    const [x, y] = (this.tilt = offset.map((length) => length / Math.max(REACH, Math.hypot(...offset))));
    this.middle = [clientX - x * REACH, clientY - y * REACH];
    // A direction that is held needs less tilt to stay held, so that a trembling thumb does not count as many presses.
    const isTowards = (letter) => {
      const [wayX, wayY] = DIRECTIONS[letter];
      const [along, across] = [x * wayX + y * wayY, Math.abs(x * wayY - y * wayX)];
      const slack = this.held.includes(letter) ? 0.75 : 1;
      return along > 0.4 * slack && along > 0.65 * slack * across;
    };
    this.held = Object.keys(DIRECTIONS).filter(isTowards).join("");
  }
}

export class Pad {
  // `onChange` is called at once whenever `held` changes, so no tap is too short.
  constructor(section, onChange) {
    Object.assign(this, { section, onChange, stick: section.querySelector("#stick") });
    // By pointer id: each finger in the stick's zone, and the letter of each that is on a button.
    this.thumbs = new Map();
    this.buttons = new Map();
    this.reported = "";

    for (const zone of section.querySelectorAll(".zone")) {
      zone.onpointerdown = (event) => this.press(zone, event);
      // This is what stops iOS Safari's magnifier, its zoom on a double tap and its swipe back.
      zone.addEventListener("touchstart", (event) => event.cancelable && event.preventDefault(), { passive: false });
    }
    addEventListener("pointermove", (event) => this.move(event));
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, (event) => this.lift(event));
    // A call or a system gesture can take a finger away without a pointer event.
    for (const end of ["touchend", "touchcancel"]) addEventListener(end, ({ touches }) => touches.length || this.letGo());
    for (const loss of ["blur", "visibilitychange"]) addEventListener(loss, () => this.letGo());
  }

  held() {
    return (this.steering?.held ?? "") + [...new Set(this.buttons.values())].join("");
  }

  letGo() {
    this.thumbs.clear();
    this.buttons.clear();
    this.update();
  }

  press(zone, event) {
    if (zone === this.stick) this.thumbs.set(event.pointerId, new Thumb(event));
    else this.buttons.set(event.pointerId, zone.dataset.letter);
    this.update();
  }

  move(event) {
    this.thumbs.get(event.pointerId)?.moveTo(event);
    this.update();
  }

  lift({ pointerId }) {
    const wasPlaying = this.thumbs.delete(pointerId) || this.buttons.delete(pointerId);
    this.update();
    // On Android a thumb that slides in from the edge means Back. A spare entry in the history takes that.
    if (wasPlaying && !history.state) history.pushState("spare", "");
  }

  update() {
    // The finger that steers goes on steering, so another can only take over while that one rests or is lifted.
    const thumbs = [...this.thumbs.values()].sort((a, b) => (b === this.steering) - (a === this.steering));
    this.steering = thumbs.find((thumb) => thumb.held) ?? thumbs[0];
    if (this.held() !== this.reported) {
      this.reported = this.held();
      this.onChange();
    }
    this.draw();
  }

  draw() {
    for (const part of this.section.querySelectorAll("[data-letter]")) {
      part.classList.toggle("held", this.reported.includes(part.dataset.letter));
    }
    const [disc, knob] = [this.stick.querySelector(".disc"), this.stick.querySelector("b")];
    const move = (part, x, y) => (part.style.transform = `translate(${x}px, ${y}px)`);
    if (!this.steering) return [disc, knob].forEach((part) => move(part, 0, 0));
    // The offsets are from the section, and a transform does not change them.
    const { middle, tilt } = this.steering;
    const [left, top] = [this.section.offsetLeft + disc.offsetLeft, this.section.offsetTop + disc.offsetTop];
    move(disc, middle[0] - left - disc.offsetWidth / 2, middle[1] - top - disc.offsetHeight / 2);
    move(knob, tilt[0] * REACH, tilt[1] * REACH);
  }
}
