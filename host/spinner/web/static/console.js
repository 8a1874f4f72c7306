// The console as it turns, and the result that it came to.

import { h } from "./dom.js";

const FACES = [1, 2, 3, 4, 5, 6];
const COUNTS = 4096;
const RESTING = 600;
const TONES = { idle: "dim", void: "bad" };
const still = matchMedia("(prefers-reduced-motion: reduce)");

const middleOf = (face) => ((face - 0.5) * COUNTS) / 6;

/** The pointer is on the left, and the faces run anticlockwise, as on the printed rotor. */
function point(sixths, radius) {
  const bearing = (sixths * Math.PI) / 3;
  return [-radius * Math.cos(bearing), radius * Math.sin(bearing)].map((n) => n.toFixed(1));
}

/** Dice in square brackets are successes. */
function withSuccesses(words) {
  return words.split(/\[([\d ]+)\]/).map((part, at) => (at % 2 ? h("mark", {}, part) : part));
}

export class Console {
  spinning = false;
  result = null;
  #turn = 330;
  #timer;

  constructor(onChange) {
    this.onChange = onChange;
  }

  /** A rotor that stops without a result, as after a nudge, brings the last one back. */
  turnTo(angle) {
    this.spinning = true;
    if (!still.matches) this.#point(angle);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#rest();
      this.onChange();
    }, RESTING);
    this.onChange();
  }

  /** Returns whether the result is a new one. */
  show(result) {
    const fresh = result?.id !== this.result?.id;
    this.result = result;
    if (fresh) this.#rest();
    return fresh && Boolean(result);
  }

  #rest() {
    clearTimeout(this.#timer);
    this.spinning = false;
    if (this.result?.face) this.#point(this.result.angle ?? middleOf(this.result.face));
  }

  /** By the shorter way round. */
  #point(angle) {
    const by = (angle * 360) / COUNTS - this.#turn;
    this.#turn += by - 360 * Math.round(by / 360);
  }

  /** Each face is labelled with its panel if all six fit, and otherwise with its number. */
  rotor(panels, lit) {
    const longest = Math.max(...panels.map((panel) => panel.caption.length));
    const fits = panels.length > 0 && longest <= 5;
    const side = (face) =>
      h(
        "g",
        { class: face === lit && "lit" },
        h("path.side", { class: face % 2 && "odd", d: `M0 0L${point(face - 1, 100)}L${point(face, 100)}z` }),
        h(
          "g",
          { transform: `translate(${point(face - 0.5, 59)})` },
          h("text", {}, fits ? panels[face - 1].caption : face),
        ),
      );
    return h(
      "svg.rotor",
      {
        viewBox: "-116 -102 218 204",
        "aria-hidden": true,
        "--size": `${fits && longest > 2 ? 78 / Math.max(longest, 4) : 34}px`,
      },
      h("g.turning", { "--turn": `${this.#turn}deg` }, FACES.map(side), h("circle.column", { r: 16 })),
      h("path.pointer", { d: "M-116 -11L-94 0L-116 11z" }),
    );
  }

  /** The rotor and its words. `next` is the open throw, which takes the place of a result that is `putAway`. Only a `big`
   * rotor has room for its panels. */
  picture(next, putAway, big) {
    const result = this.spinning || putAway ? null : this.result;
    const large = result ? result.large || String(result.face ?? "") : this.spinning ? "Spinning…" : next?.notation;
    return [
      this.rotor((big && (result ?? next)?.panels) || [], result?.face),
      h(
        "div.words",
        { "--letters": Math.max(large?.length ?? 0, 6) },
        h("p.large", { class: result ? TONES[result.tone] : "dim" }, large),
        h("p.small", {}, result ? result.words !== large && withSuccesses(result.words) : next?.about),
      ),
    ];
  }
}
