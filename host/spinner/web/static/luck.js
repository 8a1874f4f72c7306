// The hash of a game's secret, and who was lucky at its end.

import { h, mark, tint } from "./dom.js";

export const hashWords = (hash) => hash && `Luck's hash: ${hash}`;

/** A page that shows the hash on its own leaves this line of the log out. */
export const givesHash = ({ text }, hash) => Boolean(hash) && text.includes(hash);

/** The percentile over the game, in its band. Every player starts at 50. */
function plot(course) {
  const points = (key) => [
    "0,50",
    ...course.map((each, at) => `${((at + 1) * 100) / course.length},${100 - each[key]}`),
  ];
  return h(
    "svg.course",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true },
    h("path.middle", { d: "M0 50H100" }),
    h("polygon", { points: [...points("high"), ...points("low").reverse()].join(" ") }),
    h("polyline", { points: points("value").join(" ") }),
  );
}

function player({ seat, name, standing, course, kinds, best, worst }) {
  return h(
    "section.block",
    { class: tint({ seat }) },
    h("h2", {}, mark(seat), name, h("span", {}, `: ${standing}`)),
    plot(course),
    kinds.map((words) => h("p.dim", {}, words)),
    [
      ["Best", best],
      ["Worst", worst],
    ].map(([label, words]) => h("p", {}, h("span.dim", {}, `${label} `), words)),
  );
}

/** The player in `first` seat comes first. */
export function luck({ players, unusual, verdict, notes }, first) {
  const ordered = [...players].sort((one, other) => (other.seat === first) - (one.seat === first));
  return h(
    "div.luck.blocks",
    {},
    h("p.verdict", { class: unusual ? "bad" : "good" }, verdict),
    ordered.map(player),
    h("p.dim", {}, notes),
  );
}
