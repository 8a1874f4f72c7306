// An open throw: what its six panels hold, and the ways to settle it.

import { button, h } from "./dom.js";
import { line } from "./typing.js";

const FACES = [1, 2, 3, 4, 5, 6];
let facesShown = false;

/** `lit` is the face that was spun, if any. */
export function panels(all, lit) {
  const panel = ({ caption, verdict }, at) =>
    h(
      "li",
      { class: at + 1 === lit && "lit" },
      h("small", {}, h("span.unseen", {}, "Face "), at + 1),
      h("b", {}, caption),
      h("small", {}, verdict),
    );
  return all.length > 0 && h("ol.panels", { "aria-label": "Panels" }, all.map(panel));
}

function faces(answer) {
  const one = (face) => button(".step", face, () => answer.command("face", { face }), { "aria-label": `Face ${face}` });
  return h("div.row.faces", { key: "faces" }, FACES.map(one));
}

/** With a `real` console on the table, the virtual one takes second place. */
export function waysToThrow(answer, real) {
  const { method, how, kept, retype } = answer.prompt.throw;
  const byHand = () => (method === "typed" ? line(answer, "Type your dice") : faces(answer));
  if (kept) {
    const keep = button(".main", "Keep it", () => answer.send(""));
    return [h("div.row", {}, h("p.reading", {}, kept), keep), retype && byHand()];
  }
  if (method === "typed") return [h("p.reading", {}, how), byHand()];
  const toggle = () => {
    facesShown = !facesShown;
    answer.change({});
  };
  const [look, label] = real ? [".step.spin", "Flick the console, or tap here"] : [".main.spin", "Spin"];
  return [
    how && h("p.reading", {}, how),
    facesShown && byHand(),
    h(
      "div.row",
      { key: "spin" },
      button(".step", "Type a face", toggle, { "aria-expanded": facesShown }),
      button(look, label, () => answer.command("flick")),
    ),
  ];
}
